package dev.solvi.spark.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A baseline's file as the driver saw it. A task must find the same, or some decisions would be
 * read twice and others never.
 *
 * @param place a path, or a URI on a Hadoop file system
 * @param modified in seconds
 */
record FileStamp(String place, long size, long modified) {
  static FileStamp of(Path file) throws IOException {
    return new FileStamp(
        file.toString(), Files.size(file), Files.getLastModifiedTime(file).toMillis() / 1000);
  }
}
