package dev.solvi.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

/**
 * Writes case files into a fresh module and runs them. Single quotes in a text stand for double.
 */
abstract class CaseFileFixture {
  static final String SHOP = "com.acme.shop.Shop#";

  @TempDir Path module;

  Path write(String path, String json) {
    return write(path, json.replace('\'', '"').getBytes(UTF_8));
  }

  Path write(String path, byte[] bytes) {
    try {
      Path file = module.resolve("src/test/resources").resolve(path);
      Files.createDirectories(file.getParent());
      return Files.write(file, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  CaseRun run(String json) {
    return Cases.in(write("cases.json", json)).run();
  }

  /** Runs one case under a header, and returns its result. */
  CaseRun.Case one(String header, String theCase) {
    CaseRun run = run("{" + header + ", 'cases': [{" + theCase + "}]}");
    assertThat(run.cases()).as(run::toString).hasSize(1);
    return run.cases().get(0);
  }

  CaseRun.Case shop(String method, String theCase) {
    return one("'method': '" + SHOP + method + "'", theCase);
  }

  /** Returns the error of a file that cannot be run, from its line number on. */
  String error(String json) {
    CaseRun run = run(json);
    assertThat(run.ok()).isFalse();
    return run.files()
        .get(0)
        .error()
        .orElseThrow()
        .replaceAll("(?m)^.*?cases\\.json:", "")
        .replace('"', '\'');
  }

  /** Returns the problems as one text with single quotes; null if there are none. */
  static String problems(CaseRun.Case result) {
    return result.ok()
        ? null
        : String.join(" / ", result.problems())
            .replace('"', '\'')
            .replaceAll("\\.java:\\d+", ".java");
  }
}
