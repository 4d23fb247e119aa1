package dev.solvi.spark.internal;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/**
 * Files of the driver that each task needs. They are broadcast in pieces, which Spark can spill and
 * which go with the application. What {@code addFile} sends would stay in the workers' folders.
 */
record SharedFiles(List<Broadcast<byte[]>> pieces) implements Serializable {
  private static final int PIECE = 8 << 20;

  static SharedFiles of(List<Path> files, JavaSparkContext spark, PrivateFolder scratch)
      throws IOException {
    var pieces = new ArrayList<Broadcast<byte[]>>();
    if (files.isEmpty()) {
      return new SharedFiles(pieces);
    }
    Path zip = scratch.path().resolve("shared.zip");
    try (var out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(zip)))) {
      out.setLevel(Deflater.BEST_SPEED);
      for (int i = 0; i < files.size(); i++) {
        out.putNextEntry(new ZipEntry(Integer.toString(i)));
        Files.copy(files.get(i), out);
      }
    }
    try (InputStream in = Files.newInputStream(zip)) {
      for (byte[] piece = in.readNBytes(PIECE); piece.length > 0; piece = in.readNBytes(PIECE)) {
        pieces.add(spark.broadcast(piece));
      }
    }
    Files.delete(zip);
    return new SharedFiles(pieces);
  }

  List<Path> copyTo(PrivateFolder scratch) throws IOException {
    Path zip = scratch.path().resolve("shared.zip");
    try (OutputStream out = Files.newOutputStream(zip)) {
      for (Broadcast<byte[]> piece : pieces) {
        out.write(piece.value());
      }
    }
    Path folder = scratch.folder("shared");
    var files = new ArrayList<Path>();
    try (var in = new ZipInputStream(new BufferedInputStream(Files.newInputStream(zip)))) {
      while (in.getNextEntry() != null) {
        Path file = folder.resolve(Integer.toString(files.size()));
        Files.copy(in, file);
        files.add(file);
      }
    }
    Files.delete(zip);
    return files;
  }
}
