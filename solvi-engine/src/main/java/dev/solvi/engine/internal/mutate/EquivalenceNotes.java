package dev.solvi.engine.internal.mutate;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.source.json.JsonMembers;
import dev.solvi.engine.internal.source.json.VersionedListFile;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The committed reasons why some mutants change nothing that a case could see. */
final class EquivalenceNotes {
  private static final List<String> KEYS = List.of("id", "why", "change");

  /** One reason, at its line of the file. */
  record Note(int line, String id, String why) {}

  private EquivalenceNotes() {}

  /** Returns the module's notes by their mutants' ids; none if it has no such file. */
  static Map<String, Note> read(ModuleLayout layout) throws IOException {
    var byId = new LinkedHashMap<String, Note>();
    VersionedListFile.read(
        layout,
        MutationResult.NOTES,
        VersionedListFile.VERSION,
        "equivalent",
        entry -> {
          Note note = parse(entry);
          Note first = byId.putIfAbsent(note.id(), note);
          if (first != null) {
            throw entry.refusal("the note at line " + first.line() + " has this id too");
          }
        });
    return byId;
  }

  private static Note parse(JsonMembers entry) {
    entry.refuseAllBut(KEYS);
    entry.requireNoFlaws();
    String id = entry.get("id", value -> value.asText().strip(), "");
    String why = entry.get("why", value -> value.isTextual() ? value.asText().strip() : "", "");
    if (id.isEmpty()) {
      throw entry.refusal("a note is an object with the mutant's \"id\", and \"why\"");
    }
    if (why.equals(Example.PLACEHOLDER) || why.codePoints().noneMatch(Character::isLetter)) {
      throw entry.refusal("say in \"why\" why no case can tell this mutant from the code");
    }
    return new Note(entry.line(), id, why);
  }
}
