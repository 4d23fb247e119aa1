package dev.solvi.engine.internal.cases;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.run.CrashGuard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** Runs a case file with a listener. Single quotes in a text stand for double. */
abstract class ListenerFixture {
  @TempDir Path module;

  Path write(String json) throws IOException {
    return Files.writeString(module.resolve("cases.json"), json.replace('\'', '"'));
  }

  FileResult run(Path file, CaseListener listener) throws IOException {
    var layout = new ModuleLayout("shop", module, module, List.of(), List.of(module), module);
    return new CaseFileRunner(layout, ListenerFixture.class.getClassLoader(), null, null, listener)
        .run(file, index -> true, CrashGuard.NONE, result -> {});
  }
}
