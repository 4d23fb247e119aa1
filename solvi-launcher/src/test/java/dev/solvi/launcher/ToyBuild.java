package dev.solvi.launcher;

import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.assertj.core.api.Assertions;

/** A build tool for tests. It has no repositories, and words its commands unlike Maven. */
final class ToyBuild implements CommandSyntax, ArtifactSource {
  final Path root;
  final List<ToyModule> modules = new ArrayList<>();
  final Map<Option<?>, String> commandLine = new HashMap<>();
  final List<String> console = new ArrayList<>();
  final List<byte[]> gathered = new ArrayList<>();
  final Set<String> concealed = new HashSet<>();
  final ToyCompiler compiler;
  final List<String> releasesAskedFor = new ArrayList<>();
  final List<String> installed = new ArrayList<>();
  final Map<String, String> userProperties = new HashMap<>();
  final List<String> profiles = new ArrayList<>();
  boolean partial;
  boolean skipsServiceTests;
  boolean repeatsOptions = true;

  ToyBuild(Path root) {
    this.root = root;
    this.compiler = new ToyCompiler(root);
  }

  ToyModule module(String name) {
    var module = new ToyModule(this, name);
    modules.add(module);
    return module;
  }

  ToyBuild with(Option<?> option, String value) {
    commandLine.put(option, value);
    return this;
  }

  /** Runs a goal in each module, until one fails. */
  void run(Goal goal) throws IOException {
    gathered.clear();
    for (ToyModule module : modules) {
      var options = new OptionValues(goal, commandLine, module.configured, module.layout());
      var frontEnd =
          new FrontEnd(
              module,
              module,
              this,
              compiler,
              this,
              line -> console.add(line.level() + " " + line.text()));
      Launcher.run(new Launch(options, frontEnd, module));
    }
  }

  @Override
  public String name() {
    return "toy";
  }

  @Override
  public String goalPrefix() {
    return "toy ";
  }

  @Override
  public String optionPrefix() {
    return "--";
  }

  @Override
  public String argument(Option<?> option) {
    return "--" + option.name();
  }

  @Override
  public String help(Goal goal) {
    return command(goal) + " --help";
  }

  @Override
  public String fullBuild() {
    return "toy all";
  }

  @Override
  public String unitTests() {
    return "toy units";
  }

  @Override
  public String skipServiceTests() {
    return "--no-service";
  }

  @Override
  public String rerun(Goal goal, Map<Option<?>, String> options) {
    return options.entrySet().stream()
        .filter(option -> repeatsOptions)
        .map(option -> " " + argument(option.getKey()) + "=" + option.getValue())
        .sorted()
        .collect(joining("", command(goal), ""));
  }

  @Override
  public Map<String, String> userProperties() {
    return userProperties;
  }

  @Override
  public String property(String name) {
    return "--set:" + name;
  }

  @Override
  public List<String> otherProfiles() {
    return profiles;
  }

  @Override
  public List<Library> bundled() {
    return List.of();
  }

  @Override
  public Path fetch(String coordinates, String purpose) {
    throw new LaunchException("there is no repository for " + coordinates);
  }

  @Override
  public List<Library> fetchWithDependencies(
      String coordinates, List<String> excluded, String purpose) {
    throw new LaunchException("there is no repository for " + coordinates);
  }

  @Override
  public Optional<EarlierBuildFiles> release(String entry) {
    releasesAskedFor.add(entry);
    List<Path> jar = List.of(root.resolve(entry.replace("\0", "-").replace(':', '-') + ".jar"));
    return entry.matches("\\d.*")
        ? Optional.of(new EarlierBuildFiles(jar, List.of(), List.of(), "version " + entry))
        : Optional.empty();
  }

  /** A toy's POM has a line with the name and the version of each library. */
  @Override
  public List<EarlierBuildFiles.Jar> librariesOf(Path pom, Path jar) {
    return Assertions.linesOf(pom).stream()
        .map(line -> line.split(" ", 2))
        .map(words -> new EarlierBuildFiles.Jar(words[0], words[1], root.resolve(words[1])))
        .toList();
  }

  @Override
  public boolean isModule(String name) {
    return name.startsWith("toy:");
  }

  @Override
  public boolean isInstalledWork(String version) {
    return installed.contains(version);
  }

  @Override
  public boolean sharesItsVersion(String artifact) {
    return modules.stream().anyMatch(module -> module.layout().name().equals(artifact));
  }
}
