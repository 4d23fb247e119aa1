package dev.solvi.engine.internal.source.casefile;

import dev.solvi.engine.internal.source.json.JsonCursor;
import dev.solvi.engine.internal.source.json.JsonMembers;
import dev.solvi.internal.json.Names;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The first pass over a JSON case file. It checks the syntax and the limits, reads the header
 * wherever its keys stand, and tells our files from those of other tools.
 */
final class JsonCaseScan {
  /** Keys of a header that say nothing of whose file it is. */
  private static final List<String> COMMON_KEYS = List.of("name", ClassifierSpecReader.MODEL);

  private final Path file;
  private final JsonCursor json;
  private final JsonMembers members = new JsonMembers(1);
  private boolean hasCaseList;
  private int entries;
  private boolean sawACase;

  JsonCaseScan(Path file, JsonCursor json) {
    this.file = file;
    this.json = json;
  }

  Optional<CaseFileHeader> run() throws CaseFileException {
    json.begin();
    json.require(
        json.atList() || json.atObject(),
        "a case file holds a list of cases, or an object with \"cases\"");
    if (json.atList()) {
      hasCaseList = true;
      entries = scanList();
    } else {
      scanHeader();
    }
    json.finish("; cases belong in one list");
    if (isForeign()) {
      return Optional.empty();
    }
    if (members.has(CaseEntryParser.STATE)) {
      throw new CaseFileException(1, "this is one case; put it in a list: [ ... ]");
    }
    CaseFileHeader header = CaseFileHeader.of(members);
    if (entries == 0) {
      throw new CaseFileException(
          members.line(CaseFileHeader.CASES),
          hasCaseList ? "the file has no cases" : "the file needs \"cases\", with a list of them");
    }
    return Optional.of(header);
  }

  /** A file is ours if any entry has a state, or if it has no entries and looks like a header. */
  private boolean isForeign() {
    if (sawACase || members.has(CaseEntryParser.STATE)) {
      return false;
    }
    boolean namesASubject =
        members.has(ServiceSpec.URL) || CaseFileHeader.SUBJECT_KEYS.stream().anyMatch(members::has);
    if (hasCaseList) {
      // Only the bare name is one that other tools use.
      return entries > 0 && !(namesASubject && file.toString().endsWith(".cases.json"));
    }
    return members.keys().stream()
        .anyMatch(
            key ->
                (COMMON_KEYS.contains(key) || !CaseFileHeader.KEYS.contains(key))
                    && !(namesASubject && Names.nearest(key, CaseFileHeader.KEYS) != null));
  }

  private void scanHeader() {
    for (String key = json.nextKey(); key != null; key = json.nextKey()) {
      boolean cases = key.equals(CaseFileHeader.CASES);
      if (CaseFileHeader.KEYS.contains(key) && !cases) {
        members.add(key, json.keyLine(), json.value());
        continue;
      }
      members.note(key, json.keyLine());
      if (!json.atList()) {
        json.skip(0);
      } else if (cases) {
        hasCaseList = true;
        entries = scanList();
      } else {
        scanList();
      }
    }
  }

  private int scanList() {
    int count = 0;
    for (; json.nextEntry(); count++) {
      if (json.atObject() && !sawACase) {
        scanEntry();
      } else {
        json.skip(json.atObject() ? 1 : 0);
      }
    }
    return count;
  }

  /** An entry that expects something and has a key like "state" is ours too, with a slip. */
  private void scanEntry() {
    boolean expects = false;
    boolean nearState = false;
    for (String key = json.nextKey(); key != null; key = json.nextKey()) {
      if (!sawACase) {
        expects |= key.equals("expected");
        nearState |= CaseEntryParser.STATE.equals(Names.nearest(key, CaseEntryParser.KEYS));
        sawACase = key.equals(CaseEntryParser.STATE) || (expects && nearState);
      }
      json.skip(0);
    }
  }
}
