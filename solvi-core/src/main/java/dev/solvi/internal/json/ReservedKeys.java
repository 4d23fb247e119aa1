package dev.solvi.internal.json;

import com.fasterxml.jackson.databind.JsonNode;

/** The keys by which JSON holds what an object graph has beyond its properties. */
public final class ReservedKeys {
  /** Names the class, where the declared type allows several. */
  public static final String VARIANT = ValueMatcher.VARIANT;

  /** Holds the JSON of a value that is no object, beside its class or its further fields. */
  public static final String VALUE = "@value";

  /**
   * Stands for an enclosing object: 1 is the one that holds the reference, 2 the next, and so on.
   */
  public static final String REF = "@ref";

  /** Stands for a value that cannot be seen into, and names its type. */
  public static final String OPAQUE = "@opaque";

  /**
   * In a recorded map of any objects, has the classes of the values that JSON would not bring back.
   */
  public static final String TYPES = "@types";

  /** Stands for an association that was not loaded, and has an entity's id. */
  public static final String LAZY = "@lazy";

  /** Numbers an object that the record of a decision refers to elsewhere. */
  public static final String ID = "@id";

  /** Stands for the object of that number. */
  public static final String SAME = "@same";

  private ReservedKeys() {}

  /** Whether an object has this key and no other. */
  public static boolean isOnly(String key, JsonNode value) {
    return value.size() == 1 && value.has(key);
  }
}
