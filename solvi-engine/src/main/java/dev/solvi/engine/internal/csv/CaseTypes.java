package dev.solvi.engine.internal.csv;

import com.fasterxml.jackson.databind.JavaType;
import java.util.Map;

/**
 * The Java types of a subject's values, which decide how the cells of its cases are read.
 *
 * @param inputs empty if it takes a map
 * @param keepsSpelling whether the user's own mapper, which has its own names, binds the state
 */
public record CaseTypes(
    Map<String, JavaType> inputs,
    Map<String, JavaType> externalFacts,
    Map<String, JavaType> questions,
    boolean keepsSpelling) {

  /** For a subject that is no Java code. */
  public static final CaseTypes UNKNOWN = new CaseTypes(Map.of(), Map.of(), Map.of(), false);
}
