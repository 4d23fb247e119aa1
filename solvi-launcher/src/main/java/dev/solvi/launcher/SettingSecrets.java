package dev.solvi.launcher;

import dev.solvi.engine.internal.protocol.InventoryRequest.Inventory;
import dev.solvi.engine.internal.protocol.Request;
import java.io.File;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Tells which of a build's settings may not be written into a bundle or a command.
 *
 * @param credentials the names of those that are secret themselves
 * @param values each finds one of their values, or the baseline's password, in another text
 */
record SettingSecrets(Set<String> credentials, List<Pattern> values) {
  /**
   * A shorter secret, such as "test", is part of many a path, so it counts only as a whole value.
   */
  private static final int UNMISTAKABLE = 8;

  static SettingSecrets of(PreparedFork fork, Inventory inventory) {
    var diff = (Request.Diff) fork.request().goal();
    var settings = new ArrayList<>(SparkJobDraft.settingsOf(fork.jvm()));
    settings.addAll(fork.request().properties());
    System.getenv().forEach((name, value) -> settings.add(new Request.Property(name, value)));
    var values = new HashSet<>(UrlPasswords.in(diff.baseline().location()));
    settings.stream()
        .filter(setting -> inventory.credentials().contains(setting.name()))
        .forEach(setting -> values.add(setting.value()));
    // The folder of some keys is no secret, and is the start of other paths.
    values.removeIf(value -> value.isBlank() || isAFolder(new File(value)));
    return new SettingSecrets(
        inventory.credentials(), values.stream().map(SettingSecrets::finderOf).toList());
  }

  private static boolean isAFolder(File file) {
    return file.isAbsolute() && file.isDirectory();
  }

  private static Pattern finderOf(String value) {
    String quoted = Pattern.quote(value);
    return Pattern.compile(
        value.length() >= UNMISTAKABLE
            ? quoted
            : "(?<![^=:\\s\"'])" + quoted + "(?![^@&;,\\s\"'])");
  }

  boolean isSecret(String name, String value) {
    return credentials.contains(name) || areIn(value);
  }

  boolean areIn(String text) {
    return values.stream().anyMatch(value -> value.matcher(text).find());
  }
}
