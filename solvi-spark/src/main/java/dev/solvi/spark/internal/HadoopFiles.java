package dev.solvi.spark.internal;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.files.BaselineFile;
import dev.solvi.engine.internal.files.BaselineFiles;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.util.VersionInfo;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.SparkHadoopUtil;

/** Lists and copies the files of a baseline on one of Hadoop's file systems. */
final class HadoopFiles {
  /** The folders before the first wildcard, and the pattern from there on. */
  private static final Pattern GLOB = Pattern.compile("(?s)([^*?\\[{]*/)([^/]*[*?\\[{].*)");

  /** A baseline's files, and a stamp for each. */
  record Listing(BaselineFiles files, Map<java.nio.file.Path, FileStamp> stamps) {
    FileStamp stampOf(BaselineFile file) {
      return requireNonNull(stamps.get(file.path()));
    }
  }

  private HadoopFiles() {}

  /** Returns Hadoop's settings with Spark's on top, before there is a context to ask. */
  static Configuration configuration(SparkConf conf) {
    return SparkHadoopUtil.get().newConfiguration(conf);
  }

  /** A local file system would hide and write files of checksums. */
  static FileSystem systemOf(Path path, Configuration hadoop) throws IOException {
    try {
      FileSystem files = path.getFileSystem(hadoop);
      return files instanceof ChecksumFileSystem local ? local.getRawFileSystem() : files;
    } catch (UnsupportedFileSystemException | RuntimeException e) {
      if (e instanceof RuntimeException && !(e.getCause() instanceof ClassNotFoundException)) {
        throw e;
      }
      throw new DiffStopped(
          ("Spark's Hadoop has no connector for %s://. Add one with spark.jars.packages, which for"
                  + " s3a is org.apache.hadoop:hadoop-aws:%s")
              .formatted(path.toUri().getScheme(), VersionInfo.getVersion()));
    }
  }

  /** Lists a file, a folder or a glob, without reading any file. */
  static Listing list(String location, Configuration hadoop) throws IOException {
    Matcher glob = GLOB.matcher(location);
    var start = new Path(glob.matches() ? glob.group(1) : location);
    FileSystem files = systemOf(start, hadoop);
    var stamps = new HashMap<java.nio.file.Path, FileStamp>();
    try {
      for (var all = files.listFiles(start, true); all.hasNext(); ) {
        FileStatus file = all.next();
        stamps.put(nameOf(file.getPath()), stampOf(file));
      }
      BaselineFiles found =
          BaselineFiles.elsewhere(
              nameOf(start), glob.matches() ? glob.group(2) : null, stamps.keySet());
      if (found.files().isEmpty()) {
        throw new DiffStopped(location + " has no files");
      }
      return new Listing(found, stamps);
    } catch (FileNotFoundException e) {
      throw new DiffStopped(location + " does not exist, or has changed while it was listed");
    } catch (BaselineFiles.Unlistable e) {
      throw new DiffStopped(location + " " + e.getMessage());
    }
  }

  /** Returns false if the file is no longer the one that was listed. */
  static boolean copy(FileStamp listed, java.nio.file.Path copy, Configuration hadoop)
      throws IOException {
    var path = new Path(URI.create(listed.place()));
    FileSystem files = systemOf(path, hadoop);
    try (InputStream in = files.open(path)) {
      long size = Files.copy(in, copy);
      return size == listed.size()
          && stampOf(files.getFileStatus(path)).modified() == listed.modified();
    } catch (FileNotFoundException e) {
      return false;
    }
  }

  private static FileStamp stampOf(FileStatus file) {
    return new FileStamp(
        file.getPath().toUri().toString(), file.getLen(), file.getModificationTime() / 1000);
  }

  private static java.nio.file.Path nameOf(Path path) {
    return java.nio.file.Path.of("/", path.toUri().getPath());
  }
}
