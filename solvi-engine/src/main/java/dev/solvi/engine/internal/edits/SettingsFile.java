package dev.solvi.engine.internal.edits;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A properties or YAML file, cut into its keys. A value is kept as written, byte for byte, so that
 * whatever reads a hybrid of two such files makes the same of it. A list is one value.
 */
final class SettingsFile {
  /**
   * One key with its value.
   *
   * @param lines without the indentation of the key
   */
  record Setting(int line, List<String> lines) {}

  private static final Pattern PROPERTY = Pattern.compile("((?:[^\\s=:\\\\]|\\\\.)*+).*");
  private static final Pattern YAML_KEY =
      Pattern.compile("(\"[^\"]*\"|'[^']*'|[^\\s\"'\\[{#].*?)\\s*:(?:\\s+(.*))?");

  /** By the number of the document and then the keys, outermost first. */
  final Map<List<String>, Setting> settings = new LinkedHashMap<>();

  private final List<String> lines;
  private int document;

  SettingsFile(String name, byte[] content) {
    this.lines = new String(content, ISO_8859_1).lines().toList();
    if (isYaml(name)) {
      readYaml();
    } else {
      readProperties();
    }
  }

  static boolean isOne(String name) {
    return name.endsWith(".properties") || isYaml(name);
  }

  private static boolean isYaml(String name) {
    return name.endsWith(".yml") || name.endsWith(".yaml");
  }

  private void readProperties() {
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).stripLeading();
      if (line.matches("[#!]---\\s*")) {
        document++;
      } else if (!line.isEmpty() && !line.startsWith("#") && !line.startsWith("!")) {
        int first = i;
        var all = new ArrayList<>(List.of(line));
        while (goesOn(lines.get(i)) && i + 1 < lines.size()) {
          all.add(lines.get(++i));
        }
        Matcher key = PROPERTY.matcher(line);
        settings.put(
            List.of("" + document, key.lookingAt() ? key.group(1) : line),
            new Setting(first + 1, all));
      }
    }
  }

  private static boolean goesOn(String line) {
    return (line.length() - line.replaceFirst("\\\\+$", "").length()) % 2 == 1;
  }

  private void readYaml() {
    var parents = new ArrayDeque<Integer>();
    for (int i = next(0); i < lines.size(); ) {
      String line = lines.get(i).strip();
      int indent = indent(i);
      if (indent == 0 && line.startsWith("---")) {
        document += settings.isEmpty() ? 0 : 1;
        parents.clear();
        i = next(i + 1);
        continue;
      }
      while (!parents.isEmpty() && indent(parents.getLast()) >= indent) {
        parents.removeLast();
      }
      int end = next(i + 1);
      Matcher key = YAML_KEY.matcher(line);
      boolean bare = key.matches() && (key.group(2) == null || key.group(2).startsWith("#"));
      if (bare && end < lines.size() && indent(end) > indent && isAKey(end)) {
        parents.add(i);
      } else {
        int last = i;
        for (; end < lines.size() && belongsTo(indent, end); end = next(end + 1)) {
          last = end;
        }
        var path = new ArrayList<>(List.of("" + document));
        parents.forEach(parent -> path.add(keyOf(parent)));
        path.add(keyOf(i));
        List<String> all =
            lines.subList(i, last + 1).stream()
                .map(it -> it.replaceFirst("^ {0," + indent + "}", ""))
                .toList();
        settings.put(path, new Setting(i + 1, all));
      }
      i = end;
    }
  }

  private boolean belongsTo(int indent, int index) {
    return indent(index) > indent || (indent(index) == indent && isAnElement(index));
  }

  private boolean isAnElement(int index) {
    return lines.get(index).matches("\\s*-(\\s.*)?");
  }

  private boolean isAKey(int index) {
    return !isAnElement(index) && YAML_KEY.matcher(lines.get(index).strip()).matches();
  }

  private String keyOf(int index) {
    Matcher key = YAML_KEY.matcher(lines.get(index).strip());
    return key.matches() && !isAnElement(index) ? key.group(1) : "";
  }

  /** Returns the first line from an index on that is neither blank nor a comment. */
  private int next(int from) {
    int index = from;
    while (index < lines.size() && lines.get(index).matches("\\s*(#.*)?")) {
      index++;
    }
    return index;
  }

  private int indent(int index) {
    return lines.get(index).length() - lines.get(index).stripLeading().length();
  }

  /** Returns a file with these settings. */
  static byte[] write(String name, Map<List<String>, Setting> settings) {
    var text = new StringBuilder();
    int last = settings.keySet().stream().mapToInt(SettingsFile::documentOf).max().orElse(0);
    for (int document = 0; document <= last; document++) {
      text.append(document == 0 ? "" : isYaml(name) ? "---\n" : "#---\n");
      write(List.of("" + document), settings, text);
    }
    return text.toString().getBytes(ISO_8859_1);
  }

  private static int documentOf(List<String> path) {
    return Integer.parseInt(path.get(0));
  }

  private static void write(List<String> at, Map<List<String>, Setting> all, StringBuilder text) {
    String indent = "  ".repeat(at.size() - 1);
    all.keySet().stream()
        .filter(path -> path.size() > at.size() && path.subList(0, at.size()).equals(at))
        .map(path -> path.subList(0, at.size() + 1))
        .distinct()
        .forEach(
            child -> {
              Setting setting = all.get(child);
              if (setting == null) {
                text.append(indent).append(child.get(at.size())).append(":\n");
                write(child, all, text);
              } else {
                setting.lines.forEach(line -> text.append(indent).append(line).append('\n'));
              }
            });
  }
}
