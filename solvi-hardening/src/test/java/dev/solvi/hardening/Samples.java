package dev.solvi.hardening;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.engine.internal.files.ModuleLayout;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Named;

/** The samples of the stored formats, and what it takes to put them to a reader. */
public final class Samples {
  /** What the refusal of a {@link #later} file must say. */
  public static final String BOTH_VERSIONS = "format version 2, and this solvi reads version 1";

  private Samples() {}

  /** Returns a file of version 1. It stands for those that users have, so it must never change. */
  public static byte[] bytes(String name) throws IOException {
    try (InputStream in = Samples.class.getResourceAsStream("/version-1/" + name)) {
      return in.readAllBytes();
    }
  }

  public static String text(String name) throws IOException {
    return new String(bytes(name), UTF_8);
  }

  /** Returns a sample as if version 2 had written it. */
  public static byte[] later(String name) throws IOException {
    return text(name).replaceAll("(\"(version|solvi)\": ?)1", "$12").getBytes(UTF_8);
  }

  public static Path copy(String name, Path folder) throws IOException {
    return Files.write(folder.resolve(name), bytes(name));
  }

  /** Returns where fuzzing starts: each sample as it is, in UTF-16, and gzipped. */
  public static Stream<Named<byte[]>> seeds(String... names) throws IOException {
    Stream.Builder<Named<byte[]>> seeds = Stream.builder();
    for (String name : names) {
      var zipped = new ByteArrayOutputStream();
      try (var out = new GZIPOutputStream(zipped)) {
        out.write(bytes(name));
      }
      seeds.add(Named.of(name, bytes(name)));
      seeds.add(Named.of(name + " in UTF-16", text(name).getBytes(UTF_16)));
      seeds.add(Named.of(name + " gzipped", zipped.toByteArray()));
    }
    return seeds.build();
  }

  public static ModuleLayout layout(Path module) {
    return new ModuleLayout(
        "claims", module, module, List.of(module), List.of(), module.resolve("target"));
  }

  /** Returns a loader through which a file can name the samples' classes and no others. */
  public static ClassLoader fence() {
    return new ClassLoader(Samples.class.getClassLoader()) {
      @Override
      protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith("com.acme.claims.")) {
          throw new ClassNotFoundException(name);
        }
        return super.loadClass(name, resolve);
      }
    };
  }

  /** Fails unless a reader's refusal is in words of its own. */
  public static void assertClear(Exception refusal) {
    if (refusal.getMessage() == null || refusal.getMessage().isBlank()) {
      throw new AssertionError("the error says nothing", refusal);
    }
  }
}
