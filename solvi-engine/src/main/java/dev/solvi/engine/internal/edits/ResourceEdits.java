package dev.solvi.engine.internal.edits;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.edits.SettingsFile.Setting;
import dev.solvi.engine.internal.rules.RuleEdit;
import dev.solvi.engine.internal.rules.RuleFile;
import dev.solvi.engine.internal.rules.RuleFiles;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The edits to a resource: one for each key of a properties or YAML file, and for each cell or rule
 * of a file of rules; else one for all.
 */
final class ResourceEdits {
  private final String name;
  private final byte @Nullable [] old;
  private final byte @Nullable [] now;
  private final Map<List<String>, Setting> before;
  private final Map<List<String>, Setting> after;
  private final Map<List<String>, Integer> editByKey = new LinkedHashMap<>();
  private final BitSet own = new BitSet();
  private final RuleFile.@Nullable Edits rules;

  /** A content is null in the build that lacks the file. */
  ResourceEdits(String name, byte @Nullable [] old, byte @Nullable [] now, EditList edits) {
    this.name = name;
    this.old = old;
    this.now = now;
    this.before = settingsIn(name, old);
    this.after = settingsIn(name, now);
    var keys = new LinkedHashSet<>(after.keySet());
    keys.addAll(before.keySet());
    for (List<String> key : keys) {
      if (!lines(before.get(key)).equals(lines(after.get(key)))) {
        String dotted = String.join(".", key.subList(1, key.size()));
        int edit = edits.add(edit(dotted, describe(dotted, before.get(key), after.get(key))));
        editByKey.put(key, edit);
        own.set(edit);
      }
    }
    this.rules = old == null || now == null ? null : editsToRules(name, old, now);
    if (rules != null) {
      for (RuleEdit edit : rules.list()) {
        own.set(
            edits.add(
                new Edit(
                    Edit.Kind.RESOURCE,
                    name,
                    edit.step(),
                    edit.scaffolding(),
                    () -> EditText.of(edit))));
      }
    } else if (own.isEmpty()) {
      String words = old == null ? "added" : now == null ? "removed" : "changed";
      own.set(edits.add(edit("", new EditText(name, onlyEditedLine(), words))));
    }
  }

  private static RuleFile.@Nullable Edits editsToRules(String name, byte[] old, byte[] now) {
    return RuleFiles.read(name, now)
        .flatMap(file -> RuleFiles.read(name, old).map(file::since))
        .orElse(null);
  }

  private Edit edit(String key, EditText text) {
    return new Edit(Edit.Kind.RESOURCE, name, key, false, () -> text);
  }

  private static Map<List<String>, Setting> settingsIn(String name, byte @Nullable [] content) {
    return content != null && SettingsFile.isOne(name)
        ? new SettingsFile(name, content).settings
        : Map.of();
  }

  private static List<String> lines(@Nullable Setting setting) {
    return setting == null ? List.of() : setting.lines();
  }

  /** Returns the line of a text in which alone it differs, or 0. */
  private int onlyEditedLine() {
    if (old == null || now == null || new String(now, ISO_8859_1).indexOf(0) >= 0) {
      return 0;
    }
    List<String> was = new String(old, ISO_8859_1).lines().toList();
    List<String> is = new String(now, ISO_8859_1).lines().toList();
    int[] edited =
        IntStream.range(0, was.size() == is.size() ? is.size() : 0)
            .filter(i -> !was.get(i).equals(is.get(i)))
            .toArray();
    return edited.length == 1 ? edited[0] + 1 : 0;
  }

  private EditText describe(String key, @Nullable Setting was, @Nullable Setting is) {
    int line = is == null ? 0 : is.line();
    String oldText = shown(key, was);
    String newText = shown(key, is);
    return Secrets.mayBeIn(key, oldText) || Secrets.mayBeIn(key, newText)
        ? EditText.of(name, line, was == null ? "" : key, is == null ? "" : key)
        : EditText.of(name, line, oldText, newText);
  }

  /** Returns a setting on one line, under its whole key. */
  private static String shown(String key, @Nullable Setting setting) {
    if (setting == null) {
      return "";
    }
    String text = String.join(" ", setting.lines()).replaceAll("\\s+", " ").strip();
    String parents =
        IntStream.rangeClosed(0, key.length())
            .filter(i -> (i == 0 || key.charAt(i - 1) == '.') && text.startsWith(key.substring(i)))
            .mapToObj(i -> key.substring(0, i))
            .findFirst()
            .orElse("");
    return new String((parents + text).getBytes(ISO_8859_1), UTF_8);
  }

  /** Returns the file of a hybrid, or null if that lacks it. */
  byte @Nullable [] hybrid(BitSet edited) {
    if (!own.intersects(edited)) {
      return old;
    } else if (own.stream().allMatch(edited::get)) {
      return now;
    } else if (rules != null) {
      return rules.hybrid(index -> edited.get(own.nextSetBit(0) + index));
    }
    var settings = new LinkedHashMap<>(before);
    editByKey.forEach(
        (key, edit) -> {
          if (edited.get(edit) && after.containsKey(key)) {
            settings.put(key, requireNonNull(after.get(key)));
          } else if (edited.get(edit)) {
            settings.remove(key);
          }
        });
    return SettingsFile.write(name, settings);
  }
}
