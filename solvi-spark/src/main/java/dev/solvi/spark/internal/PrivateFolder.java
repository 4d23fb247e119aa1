package dev.solvi.spark.internal;

import dev.solvi.launcher.ScratchFolder;
import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.util.Utils;

/**
 * A folder that only its owner can read. It lies in Spark's local folders, which Spark removes with
 * the application even if this JVM is killed.
 */
record PrivateFolder(Path path) implements Closeable {
  static PrivateFolder in(SparkConf conf) throws IOException {
    return new PrivateFolder(Files.createTempDirectory(localFolder(conf), "solvi").toRealPath());
  }

  /** The type of that method's parameter differs between the releases of Spark 4. */
  private static Path localFolder(SparkConf conf) throws IOException {
    for (Method method : Utils.class.getMethods()) {
      if (method.getName().equals("getLocalDir") && method.getParameterCount() == 1) {
        try {
          return Path.of((String) method.invoke(null, conf));
        } catch (ReflectiveOperationException e) {
          throw new IOException("Spark has no local folder", e);
        }
      }
    }
    throw new NoSuchMethodError("Utils.getLocalDir");
  }

  Path folder(String name) throws IOException {
    return Files.createDirectories(path.resolve(name));
  }

  @Override
  public void close() throws IOException {
    ScratchFolder.delete(path);
  }
}
