package dev.solvi.launcher;

import dev.solvi.engine.internal.protocol.InventoryRequest.Inventory;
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

  /** A debugger and JaCoCo serve only the build's own machine. */
  private static final Pattern OF_THE_BUILD =
      Pattern.compile("-agentlib:jdwp.*|-Xrunjdwp.*|(?i)-javaagent:[^=]*jacoco[^/\\\\=]*(=.*)?");

  /** Returns the system properties and environment variables that the build gives a fork. */
  static List<Request.Property> settingsOf(Jvm jvm) {
    var all = new ArrayList<Request.Property>();
    for (Map<String, String> each : List.of(jvm.properties(), jvm.setup().environment())) {
      each.forEach((name, value) -> all.add(new Request.Property(name, value)));
    }
    return all;
  }

  static SparkJobDraft of(PreparedFork fork, Inventory inventory, List<String> readBack) {
    var secretProperties = new TreeMap<String, String>();
    var options = new ArrayList<String>();
    var agents = new ArrayList<SparkJob.Agent>();
    UnitTestSetup setup = fork.jvm().setup();
    for (String option : fork.jvm().options()) {
      Matcher agent = AGENT.matcher(option);
      Matcher property = PROPERTY.matcher(option);
      if (OF_THE_BUILD.matcher(option).matches()) {
        continue;
      }
      if (agent.matches()) {
        Path jar = setup.workingFolder().resolve(agent.group(1)).normalize();
        agents.add(new SparkJob.Agent(jar, agent.group(2)));
      } else if (property.matches() && inventory.credentials().contains(property.group(1))) {
        secretProperties.put(property.group(1), property.group(2));
      } else {
        options.add(option);
      }
    }
    var properties = new ArrayList<Request.Property>();
    for (Request.Property property : fork.request().properties()) {
      if (inventory.credentials().contains(property.name())) {
        secretProperties.put(property.name(), property.value());
      } else if (!property.name().equals(Options.SPARK_CONF.toString())) {
        properties.add(property);
      }
    }
    var environment = new TreeMap<>(System.getenv());
    environment.keySet().retainAll(inventory.variables());
    environment.putAll(setup.environment());
    var secretVariables = new TreeMap<>(environment);
    secretVariables.keySet().retainAll(inventory.credentials());
    environment.keySet().removeAll(inventory.credentials());

    // Those of other plugins stay here. The database's TLS may need those of javax.net.
    secretProperties
        .keySet()
        .removeIf(name -> LogicSourceFinder.steersTheBuild(name) && !name.startsWith("javax.net."));

    var diff = (Request.Diff) fork.request().goal();
    String baseline = diff.baseline().location();
    Request.Diff open =
        SparkJob.changed(
            diff,
            UrlPasswords.without(baseline),
            all ->
                all.stream().filter(it -> !inventory.credentials().contains(it.name())).toList());
    return new SparkJobDraft(
        new SparkJob(
            fork.with(open, properties),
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
}
