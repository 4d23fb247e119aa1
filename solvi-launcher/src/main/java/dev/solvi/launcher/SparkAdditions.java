package dev.solvi.launcher;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.InventoryRequest.Inventory;
import dev.solvi.engine.internal.protocol.Request;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The variables and files that the user sends to the tasks, beyond those that the code names. */
record SparkAdditions(List<Request.Property> variables, List<Path> files) {
  private static final String VARIABLES = "spark.solvi.variables";
  private static final String FILES = "spark.solvi.files";

  /** What this machine or module lacks is left out, as the settings serve all modules. */
  static SparkAdditions of(Properties settings, ModuleLayout layout, UnitTestSetup setup) {
    List<String> names = listed(settings, VARIABLES);
    var environment = new TreeMap<>(System.getenv());
    setup.hiddenVariables().forEach(environment::remove);
    List<Path> files =
        listed(settings, FILES).stream().map(it -> layout.base().resolve(it).normalize()).toList();
    if (files.stream().anyMatch(layout.target()::startsWith)) {
      throw new LaunchException(
          FILES
              + " names a folder that holds all of the build's output; name the files or folders"
              + " in it that the code reads");
    }
    return new SparkAdditions(
        environment.entrySet().stream()
            .filter(each -> names.stream().anyMatch(name -> matches(name, each.getKey())))
            .map(each -> new Request.Property(each.getKey(), each.getValue()))
            .toList(),
        files);
  }

  private static List<String> listed(Properties settings, String name) {
    return Stream.of(settings.getProperty(name, "").split(",", -1))
        .map(String::strip)
        .filter(entry -> !entry.isEmpty())
        .toList();
  }

  private static boolean matches(String pattern, String name) {
    return pattern.endsWith("*")
        ? name.startsWith(pattern.substring(0, pattern.length() - 1))
        : name.equals(pattern);
  }

  /** Returns the settings among which an inventory is to find the credentials. */
  List<Request.Property> and(List<Request.Property> settings) {
    return Stream.concat(settings.stream(), variables.stream()).toList();
  }

  Inventory addedTo(Inventory inventory) {
    var allFiles = new ArrayList<>(inventory.files());
    allFiles.addAll(files);
    var names = new TreeSet<>(inventory.variables());
    variables.forEach(variable -> names.add(variable.name()));
    return new Inventory(
        allFiles, inventory.folders(), names, inventory.credentials(), inventory.javaRelease());
  }
}
