package dev.solvi.launcher;

import dev.solvi.engine.internal.files.BaselineFile;
import dev.solvi.engine.internal.files.BaselineFiles;
import dev.solvi.engine.internal.files.FileFormats;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SourceSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the options that put a diff on Spark, and refuses what cannot work there. */
record SparkOptions(OptionValues options, FrontEnd frontEnd) {
  static final String SUBMIT = "submit";

  private static final Pattern SETTING = Pattern.compile("(?s)(spark\\.[^=\\s]+)=(.*)");
  private static final Pattern SECRET =
      Pattern.compile("(?i)(?:secret|password|token|\\.key)[^=,]*=([^,]{6,})");
  private static final String HOST = "([\\w.-]+|\\[[\\da-fA-F:]+]):\\d{1,5}";
  private static final Pattern MASTER =
      Pattern.compile("spark://" + HOST + "(," + HOST + ")*|local(\\[(\\d+|\\*)])?");

  /** Returns a master's URL or {@link #SUBMIT}; null for a diff on this machine. */
  @Nullable String master() {
    if (!options.takes(Options.SPARK) || options.isTurnedOff(Options.SPARK)) {
      return null;
    }
    String given = options.find(Options.SPARK);
    String master = given == null ? null : given.strip();
    if (master != null && !master.equals(SUBMIT) && !MASTER.matcher(master).matches()) {
      throw failure(
          "%s must be spark://HOST:PORT, local[N] or submit. For YARN, Kubernetes and other clusters, %s=submit writes a bundle for spark-submit",
          Options.SPARK.toString(), Options.SPARK);
    }
    return master;
  }

  /** A comma that no setting's name follows belongs to the value before it. */
  Properties settings() {
    var settings = new Properties();
    String name = null;
    for (String entry : options.get(Options.SPARK_CONF)) {
      Matcher setting = SETTING.matcher(entry);
      if (setting.matches()) {
        name = setting.group(1);
        settings.setProperty(name, setting.group(2));
      } else if (name != null) {
        settings.setProperty(name, settings.getProperty(name) + "," + entry);
      } else {
        throw failure(
            "%s must be a list of Spark's settings, such as spark.executor.cores=4",
            Options.SPARK_CONF.toString());
      }
    }
    return settings;
  }

  /** Returns the values of the settings on the command line that Spark itself would hide. */
  static List<String> secretsIn(OptionValues options) {
    return Stream.ofNullable(options.commandLineText(Options.SPARK_CONF))
        .flatMap(text -> SECRET.matcher(text).results())
        .map(setting -> setting.group(1))
        .toList();
  }

  /** Returns the coordinates of Spark's core. */
  String spark() {
    String version = options.getOr(Options.SPARK_VERSION, OnDemandLibraries.declared("SPARK"));
    if (!version.strip().matches("4\\.\\d+\\.\\d+[\\w.-]*")) {
      throw failure(
          "%s must be a version of Spark 4, such as %s",
          Options.SPARK_VERSION.toString(), OnDemandLibraries.declared("SPARK"));
    }
    return "org.apache.spark:spark-core_2.13:" + version.strip();
  }

  /** Fetches the driver's class path. RocksDB is a third of it, and serves the history server. */
  List<Library> sparkLibraries() {
    return frontEnd
        .artifacts()
        .fetchWithDependencies(spark(), List.of("org.rocksdb:rocksdbjni"), "for Spark's driver");
  }

  /** Fetches solvi's own part of the driver and the tasks. */
  Path solviSpark() {
    return frontEnd.artifacts().fetch(OnDemandLibraries.declared("SOLVI_SPARK"), "for Spark");
  }

  void requireFit(Request.Diff diff) throws IOException {
    String location = diff.baseline().location();
    if (SUBMIT.equals(master()) && options.goal() == Goal.VERIFY) {
      throw failure(
          "verify must judge the diff, and %s=submit only writes a bundle. Name a master, or run %s",
          Options.SPARK, Goal.DIFF);
    } else if (diff.selection().shards() > 1 || diff.selection().limit() != Long.MAX_VALUE) {
      throw failure(
          "Spark divides the whole baseline itself; leave out %s and %s, or add %s=false",
          Options.SHARD, Options.LIMIT, Options.SPARK);
    } else if (SourceSpec.isOnHadoop(location) && !UrlPasswords.in(location).isEmpty()) {
      throw failure(
          "the baseline's URL has a secret, which Hadoop would log. Give it as that file system's setting, such as spark.hadoop.fs.s3a.secret.key");
    } else if (!SourceSpec.isUrl(location)) {
      filesAt(location).forEach(this::requireShareable);
    }
  }

  /** Any other scheme is more likely a database's, which the engine words. */
  void requireReadableWithoutSpark(String location) {
    if (location.matches("(?is)(hdfs|viewfs|s3a?|gs|abfss?|wasbs?|file)://.*")) {
      throw failure(
          "only a diff on Spark reads %s:// URLs. Name the path of a local copy, or run %s %s=<master URL>",
          location.substring(0, location.indexOf(':')), Goal.DIFF, Options.SPARK);
    }
  }

  private static List<BaselineFile> filesAt(String location) throws IOException {
    try {
      return BaselineFiles.at(location).files();
    } catch (BaselineFiles.Unlistable reportedByTheFork) {
      return List.of();
    }
  }

  private void requireShareable(BaselineFile file) {
    if (file.entry() != null) {
      throw failure("Spark cannot divide a zip archive; unpack the baseline into a folder");
    } else if (file.format().equals(FileFormats.SQLITE_STORE)
        || file.format().equals(FileFormats.PYTHON_SQLITE_STORE)) {
      throw failure(
          "a SQLite store is one machine's file, which Spark's workers cannot share. Use a PostgreSQL store or a folder of exports, or add %s=false",
          Options.SPARK);
    }
  }

  private LaunchException failure(String template, Object... parts) {
    return new LaunchException(frontEnd.syntax().advice(template, parts));
  }
}
