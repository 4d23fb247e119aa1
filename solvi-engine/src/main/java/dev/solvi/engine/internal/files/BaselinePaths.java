package dev.solvi.engine.internal.files;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.PatternSyntaxException;

/** Tells a baseline's files from others, however either is named. It opens none. */
public final class BaselinePaths {
  private final Set<Path> real = new HashSet<>();

  /** Takes a path, a glob or a URL. Only a {@code file:} URL has files on this machine. */
  public BaselinePaths(String location) throws IOException {
    String local = location.replaceFirst("(?i)^file://[^/]*(/(?=[a-z]:))?", "");
    if (local.matches("(?is)jdbc:.*|[a-z][a-z\\d+.-]+://.*")) {
      return;
    }
    FileGlob glob = FileGlob.in(local);
    try {
      for (Path start : glob == null ? List.of(Path.of(local)) : glob.matches()) {
        for (Path file : ReadableFiles.below(start)) {
          real.add(file.toRealPath());
        }
      }
    } catch (PatternSyntaxException | InvalidPathException reportedWhenItIsRead) {
      // It stands for no file.
    } catch (UncheckedIOException e) {
      throw new BaselineFiles.Unlistable(
          "the baseline has a folder that cannot be read, or links that form a loop");
    }
  }

  public boolean has(Path file) throws IOException {
    return real.contains(file.toRealPath());
  }
}
