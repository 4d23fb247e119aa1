package dev.solvi.engine.internal.source.table;

import dev.solvi.internal.json.Names;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A name in the header of a case file, read without knowing the subject.
 *
 * @param key the key of a case that it stands for; empty if it stands for none
 * @param rest what follows the key and its dot; perhaps empty
 * @param explicit whether {@code case.} says that it is no input
 */
public record CaseHeading(String key, String rest, boolean explicit) {
  static final String NAME = "name";
  static final String STATE = "state";
  public static final String EXPECTED = "expected";
  static final String GIVEN = "given";
  static final String INJECTED = "injected";
  static final String STATUS = "status";

  private static final Set<String> ALONE =
      Set.of(NAME, "note", "throws", "clock", "ask", EXPECTED, "safeguards", "tolerance");
  private static final Set<String> WITH_A_NAME =
      Set.of(STATE, EXPECTED, INJECTED, GIVEN, STATUS, "safeguards", "tolerance");
  private static final List<String> EXPECTATIONS =
      List.of(EXPECTED, "throws", STATUS, "safeguards");

  /** Finds the header by its expectations, misspelt ones too, so that these can be reported. */
  public static final HeaderCriteria CRITERIA =
      new HeaderCriteria() {
        @Override
        public boolean knows(String name) {
          return !of(name).key().isEmpty() || isRequiredKind(name);
        }

        @Override
        public boolean isRequiredKind(String name) {
          return EXPECTATIONS.contains(of(name).key()) || expectsByName(name);
        }

        @Override
        public String under(String caption, String name) {
          String group =
              Names.key(caption)
                      .matches(
                          "expect(ed|ations?)?(results?|outputs?|answers?|values?)?|results?|outputs?|then")
                  ? EXPECTED
                  : Names.key(caption);
          CaseHeading own = of(name);
          // "Given" also captions plain inputs, and "State" needs no saying.
          boolean adds =
              WITH_A_NAME.contains(group) && !group.equals(GIVEN) && !group.equals(STATE);
          return adds && (own.key().isEmpty() || own.key().equals(NAME))
              ? group + "." + name
              : name;
        }

        @Override
        public boolean acceptsAnyName() {
          return false;
        }

        @Override
        public String wanted() {
          return "wanted a column for each input, and expected.<question> for each answer";
        }

        @Override
        public String noHeader() {
          return "no header names an expectation; " + wanted();
        }
      };

  public static CaseHeading of(String name) {
    String[] parts = name.split("\\.", 2);
    String key = Names.key(CellReader.strip(parts[0]));
    String rest = parts.length == 1 ? "" : CellReader.strip(parts[1]);
    if (key.equals("case") && !rest.isEmpty()) {
      // Alone, "status" is a likely name for an input, so the HTTP status has to be asked for.
      CaseHeading inner =
          Names.key(rest).equals(STATUS) ? new CaseHeading(STATUS, "", true) : of(rest);
      return inner.key.isEmpty()
          ? new CaseHeading("", name, false)
          : new CaseHeading(inner.key, inner.rest, true);
    }
    return (rest.isEmpty() ? ALONE : WITH_A_NAME).contains(key)
        ? new CaseHeading(key, rest, false)
        : new CaseHeading("", name, false);
  }

  /** Whether a name is {@code expected.<question>}, or nearly. Other tools' files have none. */
  public static boolean expectsByName(String name) {
    int dot = name.indexOf('.');
    return dot > 0
        && dot < name.length() - 1
        && Names.nearest(name.substring(0, dot), List.of(EXPECTED)) != null;
  }

  /** Returns what a name that stands for no key was probably meant to be, or null. */
  static @Nullable String intended(String name) {
    int dot = name.indexOf('.');
    String key =
        dot > 0
            ? Names.nearest(name.substring(0, dot), new TreeSet<>(WITH_A_NAME))
            : Names.nearest(name, List.of(EXPECTED, "throws", "safeguards", "tolerance"));
    return key == null || dot < 0 ? key : key + name.substring(dot);
  }
}
