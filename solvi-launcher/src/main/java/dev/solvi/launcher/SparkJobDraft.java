package dev.solvi.launcher;

import dev.solvi.engine.internal.protocol.InventoryRequest.Inventory;
import dev.solvi.engine.internal.protocol.LogicSources;
import dev.solvi.engine.internal.protocol.Request;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parts a diff's fork into a job that may be written down, and the credentials that may not. */
record SparkJobDraft(SparkJob job, SparkJob.Credentials credentials) {
  private static final Pattern AGENT = Pattern.compile("(?s)-javaagent:([^=]+)(.*)");
  private static final Pattern PROPERTY = Pattern.compile("(?s)-D([^=]+)=(.*)");

  /** Returns the system properties and environment variables that the build gives a fork. */
  static List<Request.Property> settingsOf(Jvm jvm) {
    var all = new ArrayList<Request.Property>();
    for (Map<String, String> each : List.of(jvm.properties(), jvm.setup().environment())) {
      each.forEach((name, value) -> all.add(new Request.Property(name, value)));
    }
    return all;
  }

  static SparkJobDraft of(PreparedFork fork, Inventory inventory, List<String> readBack) {
    var secrets = SettingSecrets.of(fork, inventory);
    var secretProperties = new TreeMap<String, String>();
    var options = new ArrayList<String>();
    var agents = new ArrayList<SparkJob.Agent>();
    UnitTestSetup setup = fork.jvm().setup();
    for (String option : fork.jvm().options()) {
      Matcher agent = AGENT.matcher(option);
      Matcher property = PROPERTY.matcher(option);
      if (Jvm.isADebugger(option) || Jvm.isJacoco(option)) {
        continue; // they serve only the build's own machine
      }
      if (property.matches() && secrets.isSecret(property.group(1), property.group(2))) {
        secretProperties.put(property.group(1), property.group(2));
      } else if (!property.matches() && secrets.areIn(option)) {
        throw new LaunchException(
            "an agent or another option of the JVM has a credential's value, which Spark would keep in its workers' folders. Take it out of "
                + Options.ARG_LINE
                + " and that of the unit tests");
      } else if (agent.matches()) {
        Path jar = setup.workingFolder().resolve(agent.group(1)).normalize();
        agents.add(new SparkJob.Agent(jar, agent.group(2)));
      } else {
        options.add(option);
      }
    }
    var properties = new ArrayList<Request.Property>();
    for (Request.Property property : fork.request().properties()) {
      if (secrets.isSecret(property.name(), property.value())) {
        secretProperties.put(property.name(), property.value());
      } else if (!LogicSourceFinder.onlySteersTheBuild(property.name())) {
        properties.add(property);
      }
    }
    var environment = new TreeMap<>(System.getenv());
    environment.keySet().retainAll(inventory.variables());
    environment.putAll(setup.environment());
    var secretVariables = new TreeMap<>(environment);
    secretVariables.entrySet().removeIf(it -> !secrets.isSecret(it.getKey(), it.getValue()));
    environment.keySet().removeAll(secretVariables.keySet());

    // Those of other plugins stay here. The database's TLS may need those of javax.net.
    secretProperties
        .keySet()
        .removeIf(name -> LogicSourceFinder.steersTheBuild(name) && !name.startsWith("javax.net."));

    var diff = (Request.Diff) fork.request().goal();
    String baseline = diff.baseline().location();
    Request.Diff open =
        diff.withBaselineAt(UrlPasswords.without(baseline))
            .withLogic(ofTheCopy(diff.logic(), inventory, secrets));
    return new SparkJobDraft(
        new SparkJob(
            fork.request().with(open, properties),
            fork.classPath(),
            options,
            agents,
            environment,
            setup.workingFolder(),
            inventory.javaRelease(),
            new SparkJob.Withheld(secretProperties.keySet(), secretVariables.keySet()),
            readBack),
        new SparkJob.Credentials(baseline, secretProperties, secretVariables));
  }

  /**
   * A credential is no part of the logic. A value that only holds one is, and each task gets it
   * back.
   */
  private static LogicSources ofTheCopy(
      LogicSources logic, Inventory inventory, SettingSecrets secrets) {
    return new LogicSources(
        logic.libraries(),
        logic.variables().stream()
            .filter(it -> !inventory.credentials().contains(it.name()))
            .map(it -> secrets.areIn(it.value()) ? new Request.Property(it.name(), "") : it)
            .toList(),
        inventory.folders());
  }
}
