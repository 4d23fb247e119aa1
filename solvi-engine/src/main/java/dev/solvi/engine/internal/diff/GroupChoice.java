package dev.solvi.engine.internal.diff;

import dev.solvi.internal.json.ValuePath;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The groups that {@code solvi.only} names, each as {@code path}, {@code path:new} or {@code
 * path:old:new}, perhaps after {@code system:}. Without any it has all.
 */
record GroupChoice(List<String> written) {
  boolean has(Acceptance.Key kind) {
    return written.isEmpty() || written.stream().anyMatch(group -> names(group, kind));
  }

  /** Returns what names none of some kinds. */
  List<String> unmatchedBy(Collection<Acceptance.Key> kinds) {
    return written.stream()
        .filter(group -> kinds.stream().noneMatch(kind -> names(group, kind)))
        .toList();
  }

  private static boolean names(String group, Acceptance.Key kind) {
    List<String> parts = Stream.of(group.split(":", 4)).map(String::strip).toList();
    boolean ofTheSystem = parts.size() > 1 && ("." + kind.system()).endsWith("." + parts.get(0));
    return names(parts, kind) || (ofTheSystem && names(parts.subList(1, parts.size()), kind));
  }

  private static boolean names(List<String> parts, Acceptance.Key kind) {
    int size = parts.size();
    return size <= 3
        && ValuePath.parse(parts.get(0)).covers(ValuePath.parse(kind.question()))
        && (size < 2 || spells(parts.get(size - 1), kind.after()))
        && (size < 3 || spells(parts.get(1), kind.before()));
  }

  /** Reports say true and false where the file says yes and no. */
  private static boolean spells(String written, String answer) {
    return written.equalsIgnoreCase(answer)
        || answer.equals(Map.of("true", "yes", "false", "no").get(written));
  }
}
