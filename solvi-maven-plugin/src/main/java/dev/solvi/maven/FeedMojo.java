package dev.solvi.maven;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.protocol.SubjectSelection;
import java.io.IOException;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** A goal that puts a file of production data to a subject. */
public abstract class FeedMojo extends CasesMojo {
  /**
   * A static method that supplies the configured subject's receiver. By default as in its case
   * files.
   */
  @Parameter(property = "solvi.instance")
  private @Nullable String instance;

  /**
   * A static method that returns the Jackson mapper for the configured subject. By default as in
   * its case files.
   */
  @Parameter(property = "solvi.mapper")
  private @Nullable String mapper;

  /** What the configured subject is called in stores, if not by its own name, as after a rename. */
  @Parameter(property = "solvi.name")
  private @Nullable String name;

  /**
   * Lets production data into reports: true for all, or the inputs, steps and questions that may be
   * shown.
   */
  @Parameter(property = "solvi.showValues")
  private @Nullable List<String> showValues;

  /**
   * Where a JSON Lines file has its inputs, as a JSON pointer; / for the whole line. By default
   * /state.
   */
  @Parameter(property = "solvi.statePointer")
  private @Nullable String statePointer;

  /** Where a JSON Lines log has its answers. By default /answers. Not used by record. */
  @Parameter(property = "solvi.answersPointer")
  private @Nullable String answersPointer;

  /**
   * Where a JSON Lines file has each decision's time. By default /time, /timestamp, /&#64;timestamp
   * or /clock.
   */
  @Parameter(property = "solvi.timePointer")
  private @Nullable String timePointer;

  /** A CSV file's decimal separator, "." or ",", where its numbers allow both readings. */
  @Parameter(property = "solvi.decimal")
  private @Nullable String decimal;

  /** A CSV file's order of day and month, dmy or mdy, where its dates allow both readings. */
  @Parameter(property = "solvi.dateOrder")
  private @Nullable String dateOrder;

  /** The CSV column with each decision's time. By default time, timestamp or decided_at. */
  @Parameter(property = "solvi.timeColumn")
  private @Nullable String timeColumn;

  FeedMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  final SourceSpec feed(Settings settings, String location) {
    return new SourceSpec(
        location,
        settings.text("statePointer", statePointer),
        settings.text("answersPointer", answersPointer),
        settings.text("timePointer", timePointer),
        settings.text("decimal", decimal),
        settings.text("dateOrder", dateOrder),
        settings.text("timeColumn", timeColumn));
  }

  final SubjectSelection target(Settings settings, ModuleLayout layout)
      throws IOException, MojoFailureException {
    return new SubjectSelection(
        isForAnotherModule(settings, layout) ? null : subject(settings),
        settings.text("instance", instance),
        settings.text("mapper", mapper),
        settings.text("name", name),
        search(settings).files());
  }

  /** Says why this module has no part in a file; null if it may have. */
  final @Nullable String whyUnconcerned(Settings settings, ModuleLayout layout, String location)
      throws IOException, MojoFailureException {
    if (isAParent()) {
      return "it has no code";
    }
    return isForAnotherModule(settings, layout) && !SourceSpec.isStore(location)
        ? "the subject is in another module"
        : null;
  }

  final List<String> showValues(Settings settings) {
    return settings.list("showValues", showValues).stream()
        .filter(value -> !value.equals("false"))
        .toList();
  }

  static int threads(Settings settings, String inPom) throws MojoFailureException {
    return Math.min(settings.count("threads", inPom), 1024);
  }
}
