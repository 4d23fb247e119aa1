package dev.solvi.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Fetches every library that a goal would otherwise fetch when it first needs it. */
final class PrefetchCommand {
  private PrefetchCommand() {}

  static ModuleResult run(Launch launch) throws IOException {
    FrontEnd frontEnd = launch.frontEnd();
    List<Library> libraries = frontEnd.module().libraries();
    var extras = new ArrayList<>(OnDemandLibraries.all());
    extras.addAll(DmnLibraries.neededBy(frontEnd.module(), false));
    if (JUnitLibraries.isAmong(libraries)) {
      try {
        extras.addAll(OnDemandLibraries.forJUnit(libraries));
      } catch (LaunchException tooOld) {
        frontEnd.warn("No test can be explained: " + tooOld.getMessage());
      }
    }
    frontEnd.classPath(
        extras,
        (coordinates, purpose) -> {
          Path jar = frontEnd.artifacts().fetch(coordinates, purpose);
          frontEnd.info("  " + coordinates);
          return jar;
        });
    var spark = new SparkOptions(launch.options(), frontEnd);
    if (spark.master() != null) {
      spark.solviSpark();
      frontEnd.info("  " + OnDemandLibraries.declared("SOLVI_SPARK"));
    }
    if (spark.master() != null && !SparkOptions.SUBMIT.equals(spark.master())) {
      spark.sparkLibraries().forEach(it -> frontEnd.info("  " + it.key() + ":" + it.version()));
    }
    frontEnd.info(
        "The local repository has all that solvi needs for "
            + frontEnd.module().layout().name()
            + "; its goals now work offline");
    return ModuleResult.SKIPPED;
  }
}
