package dev.solvi.spark.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.launcher.SparkJob;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** The folder, on any Hadoop file system, that a run leaves its tallies in. */
final class OutputFolder {
  private final Path folder;
  private final FileSystem files;
  private final String module;

  OutputFolder(String location, SparkJob job, Configuration hadoop) throws IOException {
    this.folder = new Path(location);
    this.files = HadoopFiles.systemOf(folder, hadoop);
    this.module = job.request().layout().name();
  }

  /** Makes it for its owner alone, and refuses tallies that could pass for this run's. */
  void prepare() throws IOException {
    if (!files.exists(folder)) {
      files.mkdirs(folder, new FsPermission((short) 0700));
    }
    for (FileStatus file : files.listStatus(folder)) {
      if (file.getPath().getName().matches(Pattern.quote(module) + "-\\d+-of-\\d+\\.tally")) {
        throw new DiffStopped(folder + " has the tallies of an earlier run; name a new folder");
      }
    }
  }

  void addTally(int number, int of, java.nio.file.Path tally) throws IOException {
    try (OutputStream out =
        files.create(new Path(folder, module + "-" + number + "-of-" + of + ".tally"))) {
      Files.copy(tally, out);
    }
  }

  /** Returns the file's name. */
  String writeFailure(String text) throws IOException {
    var file = new Path(folder, module + "-failure.txt");
    try (OutputStream out = files.create(file)) {
      out.write((text + "\n").getBytes(UTF_8));
    }
    return file.toString();
  }
}
