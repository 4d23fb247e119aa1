package dev.solvi.engine.internal.live;

import java.nio.file.Path;

/**
 * Is told what any thread is about to ask of the environment or of the default file system, on that
 * thread. It is not told of what it asks itself.
 */
public interface ReadListener {
  void variable(String name);

  /** Someone goes through the whole environment. */
  void allVariables();

  /** Spring Boot looks among the variables for a setting, such as {@code shipping.free-from}. */
  void setting(String name);

  /** A file or folder is opened for reading, or probed. */
  void file(Path path);

  void listing(Path folder);

  void written(Path path);
}
