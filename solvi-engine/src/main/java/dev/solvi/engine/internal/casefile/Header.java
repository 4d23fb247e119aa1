package dev.solvi.engine.internal.casefile;

import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.subject.ModelSpec;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a case file says besides its cases.
 *
 * @param subject null if the file leaves it to be inferred
 * @param name what the subject is called in stores, if not by its own name
 * @param rejects the exceptions that mean that an input was refused
 * @param lines the line of each key
 * @param model present if the method returns a classifier's probabilities
 * @param service present, in the place of a subject, if the cases are for a running service
 */
public record Header(
    @Nullable SubjectName subject,
    @Nullable String instance,
    @Nullable String mapper,
    @Nullable String name,
    List<String> rejects,
    Tolerance tolerance,
    @Nullable ZonedDateTime clock,
    Map<String, Integer> lines,
    @Nullable ModelSpec model,
    @Nullable ServiceSpec service) {

  static final int VERSION = 1;
  static final String CASES = "cases";
  static final List<String> KEYS =
      List.of(
          CASES,
          "task",
          "system",
          "method",
          ServiceSpec.URL,
          "headers",
          "server",
          "store",
          ModelReader.MODEL,
          "instance",
          "mapper",
          "name",
          "rejects",
          "tolerance",
          "clock",
          "note",
          "version",
          "$schema");

  static Header of(Members members) throws CaseFileException {
    int version =
        members.get(
            "version",
            value -> Members.expect(value, value.isInt(), "a whole number").intValue(),
            VERSION);
    if (version != VERSION) {
      throw new CaseFileException(
          members.line("version"),
          "the file has format version " + version + ", and this solvi reads version " + VERSION);
    }
    members.refuseAllBut(KEYS);
    SubjectName subject = null;
    for (SubjectName.Kind kind : SubjectName.Kind.values()) {
      String reference = members.find(kind.key(), Members::text);
      if (reference != null && subject != null) {
        members.flaw(
            kind.key(),
            "a file has one subject, but this has both \""
                + subject.kind().key()
                + "\" and \""
                + kind.key()
                + "\"");
      }
      subject = reference == null ? subject : new SubjectName(kind, reference);
    }
    if (members.has("system") && members.has("instance")) {
      members.flaw(
          "instance", "\"instance\" goes with \"method\" or \"task\"; a \"system\" builds its own");
    }
    var header =
        new Header(
            subject,
            members.find("instance", Members::text),
            members.find("mapper", Members::text),
            members.find("name", Members::text),
            members.get("rejects", Members::texts, List.of()),
            members.get("tolerance", Tolerance::parse, Tolerance.NONE),
            members.find("clock", Members::clock),
            members.lines(),
            ModelReader.read(members),
            ServiceSpec.read(members));
    if (!members.flaws().isEmpty()) {
      throw new CaseFileException(members.flaws());
    }
    return header;
  }

  /** Returns the line of a key, or the first line if the file does not have it. */
  public int line(String key) {
    return lines.getOrDefault(key, 1);
  }
}
