package dev.solvi.maven;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.DiffLimits;
import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** A goal that re-runs a baseline. */
public abstract class BaselineMojo extends FeedMojo {
  /**
   * The decisions to compare against: a store's path or JDBC URL, a JSON Lines log or a CSV export.
   * Plain -Dbaseline works too.
   */
  @Parameter(property = "solvi.baseline")
  private @Nullable String baseline;

  /**
   * The build that made the baseline, for the causes of changes: a jar, a classes folder, or a
   * version of this artifact.
   */
  @Parameter(property = "solvi.against")
  private @Nullable List<String> against;

  /**
   * The fewest decisions that the baseline must have, against a copy that lost its newest. Not used
   * by explain.
   */
  @Parameter(property = "solvi.minCount", defaultValue = "1")
  private String minCount;

  /** Whether a store's broken hash chain fails the build. Not used by explain. */
  @Parameter(property = "solvi.checkChain", defaultValue = "true")
  private boolean checkChain;

  /** How far a confidence may move without being a change, or off. */
  @Parameter(property = "solvi.confidenceTolerance", defaultValue = "0.01")
  private String confidenceTolerance;

  /** The questions that are not compared, such as an id or a time stamp among the answers. */
  @Parameter(property = "solvi.ignore")
  private @Nullable List<String> ignore;

  /** Re-runs one share of the baseline, such as 2/8, for a CI matrix. */
  @Parameter(property = "solvi.shard", defaultValue = "1/1")
  private String shard;

  /** Re-runs only the first so many decisions that pass the filters. */
  @Parameter(property = "solvi.limit")
  private @Nullable String limit;

  /** Re-runs only decisions in which this question was asked. */
  @Parameter(property = "solvi.question")
  private @Nullable String question;

  /** Re-runs only decisions that had this answer. */
  @Parameter(property = "solvi.answer")
  private @Nullable String answer;

  /** Re-runs only decisions that had an answer with this status: ok, forced or abstain. */
  @Parameter(property = "solvi.status")
  private @Nullable String status;

  /** Re-runs only decisions in which this safeguard fired. */
  @Parameter(property = "solvi.safeguard")
  private @Nullable String safeguard;

  /** Re-runs only decisions that used this model: its id, or id&#64;version. */
  @Parameter(property = "solvi.model")
  private @Nullable String model;

  /** Re-runs only decisions whose catalog's fingerprint starts so. */
  @Parameter(property = "solvi.fingerprint")
  private @Nullable String fingerprint;

  /** Re-runs only decisions with this tag. */
  @Parameter(property = "solvi.tag")
  private @Nullable String tag;

  /** Re-runs only decisions made at or after this day (in UTC) or time. */
  @Parameter(property = "solvi.since")
  private @Nullable String since;

  /** Re-runs only decisions made before this day (in UTC) or time. */
  @Parameter(property = "solvi.until")
  private @Nullable String until;

  /**
   * How many decisions run at once; 0 for one per core. Set 1 for code that is not thread-safe. Not
   * used by explain.
   */
  @Parameter(property = "solvi.threads", defaultValue = "0")
  private String threads;

  BaselineMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  /** Returns the baseline's absolute path or URL, or null if none is set. */
  final @Nullable String baseline(Settings settings) throws IOException, MojoFailureException {
    String location = Stores.typedBaseline(settings);
    if (location == null
        && (settings.isTyped("baseline") || settings.typedPlainly("baseline") != null)) {
      throw new MojoFailureException(
          "the baseline is empty, as when a CI variable is not set; to do without the POM's, write -Dbaseline=false");
    }
    if ("false".equals(settings.text("baseline", settings.typedPlainly("baseline")))) {
      return null;
    }
    if (location == null && baseline != null && !baseline.isBlank()) {
      location = settings.location("baseline", baseline);
    }
    Stores.requireApart(Stores.store(settings, storeOfOtherGoals()), location);
    return location;
  }

  private @Nullable String storeOfOtherGoals() {
    Xpp3Dom store =
        execution.getPlugin().getConfiguration() instanceof Xpp3Dom all
            ? all.getChild("store")
            : null;
    return store == null ? project.getProperties().getProperty("solvi.store") : store.getValue();
  }

  /** Re-runs the baseline and shows the result. With a reason, the changes are accepted for it. */
  final GoalResult runDiff(
      Settings settings, ModuleLayout layout, Allowance allowance, @Nullable String reason)
      throws IOException, MojoFailureException {
    Reports.deleteOld(project, layout, "diff");
    return show(
        withBaseline(settings, layout, allowance, reason, diff -> diff, "diff.log"),
        layout,
        "compare");
  }

  /** Has a fork carry out a goal on the baseline, unless this module has no part in it. */
  final GoalResult withBaseline(
      Settings settings,
      ModuleLayout layout,
      Allowance allowance,
      @Nullable String reason,
      Function<Request.Diff, Request.Goal> goal,
      String log)
      throws IOException, MojoFailureException {
    String location = baseline(settings);
    if (location == null) {
      throw new MojoFailureException(
          "name the decisions to compare against: -Dbaseline=prod.db (a store, a JSON Lines log or a CSV export). mvn solvi:record makes one from inputs");
    }
    String unconcerned = whyUnconcerned(settings, layout, location);
    if (unconcerned != null) {
      return GoalResult.nothing(unconcerned);
    }
    var diff =
        new Request.Diff(
            target(settings, layout),
            feed(settings, location),
            selection(settings),
            gate(settings, allowance),
            new Against(session, project, resolver(), getLog()).places(settings, against),
            showValues(settings),
            threads(settings, threads),
            isOnlyModule(),
            reason,
            Again.accept(session, project, execution));
    return fork(settings, layout, goal.apply(diff), log);
  }

  private DiffSelection selection(Settings settings) throws MojoFailureException {
    List<String> names =
        List.of(
            "question",
            "answer",
            "status",
            "safeguard",
            "model",
            "fingerprint",
            "tag",
            "since",
            "until");
    List<@Nullable String> inPom =
        Arrays.asList(question, answer, status, safeguard, model, fingerprint, tag, since, until);
    var conditions = new ArrayList<DiffSelection.Condition>();
    for (int i = 0; i < names.size(); i++) {
      String value = settings.text(names.get(i), inPom.get(i));
      if (value != null) {
        conditions.add(new DiffSelection.Condition(names.get(i), value.strip()));
      }
    }
    String share = String.valueOf(settings.text("shard", shard)).strip();
    Matcher parts = Pattern.compile("([1-9]\\d{0,5})/([1-9]\\d{0,5})").matcher(share);
    if (!parts.matches() || Integer.parseInt(parts.group(1)) > Integer.parseInt(parts.group(2))) {
      throw new MojoFailureException(
          "solvi.shard must be like 2/8, from 1/8 to 8/8, not \"" + share + "\"");
    }
    long count =
        settings.text("limit", limit) == null ? Long.MAX_VALUE : settings.count("limit", limit);
    return new DiffSelection(
        conditions, count, Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
  }

  private DiffLimits gate(Settings settings, Allowance allowance) throws MojoFailureException {
    boolean ignoresConfidence =
        "off".equals(settings.text("confidenceTolerance", confidenceTolerance));
    return new DiffLimits(
        allowance.changed(),
        allowance.errors(),
        settings.count("minCount", minCount),
        settings.flag("solvi.checkChain", checkChain),
        ignoresConfidence
            ? Double.POSITIVE_INFINITY
            : settings.number("confidenceTolerance", confidenceTolerance, 1),
        settings.list("ignore", ignore));
  }
}
