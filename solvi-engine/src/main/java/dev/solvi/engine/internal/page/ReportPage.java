package dev.solvi.engine.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.engine.internal.files.ModuleLayout;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Joins the sections of {@code index.html}. A fork makes each section from a goal's result file.
 * Joining takes only the JDK, so that the launcher can drop a section without a fork.
 *
 * <p>A properties file beside the sections says which result each was made from, which of them hold
 * production data, when the build began, and whether its console has named the page.
 */
public final class ReportPage {
  /** The goals whose result files, such as {@code test.json}, have a section. */
  public static final List<String> GOALS =
      List.of(
          "test",
          "integration-test",
          "explain",
          "diff",
          "review",
          "compare",
          "honesty",
          "mutate",
          "regions");

  private static final List<String> ASSETS =
      List.of(
          "base.css",
          "report.css",
          "base.js",
          "parts.js",
          "cases.js",
          "explain.js",
          "charts.js",
          "examples.js",
          "impact.js",
          "diff.js",
          "honesty.js",
          "mutate.js",
          "regions.js",
          "report.js");

  // The keys of the state. The last two follow a goal's name.
  private static final String BEGAN = "began";
  private static final String NAMED = "named";
  private static final String CHECKSUM = ".checksum";
  private static final String HOLDS_VALUES = ".holdsValues";

  private final ModuleLayout layout;
  private final Path sections;
  private final Path stateFile;

  public ReportPage(ModuleLayout layout) {
    this.layout = layout;
    this.sections = layout.results().resolve("sections");
    this.stateFile = sections.resolve("state.properties");
  }

  public Path file() {
    return layout.results().resolve("index.html");
  }

  public Path resultOf(String goal) {
    return layout.results().resolve(goal + ".json");
  }

  /** Whether the goal has a result file that its section, if any, was not made from. */
  public boolean lacks(String goal) throws IOException {
    return Files.exists(resultOf(goal))
        && !(Files.exists(sectionOf(goal))
            && checksumOf(goal).equals(readState().getProperty(goal + CHECKSUM)));
  }

  /**
   * Keeps the JSON of a section that was made from the goal's present result file.
   *
   * @param withoutValues what later builds show instead, if it has a baseline's data, which only
   *     this build has allowed
   */
  public void keep(String goal, String json, @Nullable String withoutValues) throws IOException {
    Files.createDirectories(sections);
    Files.write(sectionOf(goal), json.getBytes(UTF_8));
    if (withoutValues == null) {
      Files.deleteIfExists(withoutValuesOf(goal));
    } else {
      Files.write(withoutValuesOf(goal), withoutValues.getBytes(UTF_8));
    }
    Properties state = readState();
    state.setProperty(goal + CHECKSUM, checksumOf(goal));
    state.setProperty(goal + HOLDS_VALUES, Boolean.toString(withoutValues != null));
    writeState(state);
  }

  /** Takes a goal's section off the page, if it is on it. */
  public void drop(String goal) throws IOException {
    if (Files.deleteIfExists(sectionOf(goal))) {
      write();
    }
  }

  /** Writes the page from the current sections; without any, there is no page. */
  public void write() throws IOException {
    var json = new StringJoiner(",\n", "{", "}").setEmptyValue("");
    for (String goal : GOALS) {
      if (!Files.exists(resultOf(goal))) {
        Files.deleteIfExists(sectionOf(goal));
      } else if (Files.exists(sectionOf(goal)) && Files.size(sectionOf(goal)) > 0) {
        json.add("\"" + goal + "\":" + new String(Files.readAllBytes(sectionOf(goal)), UTF_8));
      }
    }
    if (json.length() == 0) {
      Files.deleteIfExists(file());
    } else {
      json.add("\"began\":" + readState().getProperty(BEGAN, "0"));
      replace(file(), HtmlTemplate.page(layout.name(), json.toString(), ASSETS).getBytes(UTF_8));
    }
  }

  /**
   * Says that a build begins. Its console has yet to name the page, and its page is to show none of
   * the values that an earlier build allowed.
   */
  public void newBuild() throws IOException {
    if (!Files.isDirectory(sections)) {
      return;
    }
    Properties state = readState();
    state.remove(NAMED);
    state.setProperty(BEGAN, Long.toString(System.currentTimeMillis()));
    writeState(state);
    for (String goal : GOALS) {
      // A result without a section of its own may hold values too.
      boolean holdsValues = Boolean.parseBoolean(state.getProperty(goal + HOLDS_VALUES));
      if (Files.exists(resultOf(goal)) && (holdsValues || lacks(goal))) {
        // At worst emptied, since a missing section would be made again.
        Path rest = withoutValuesOf(goal);
        keep(goal, !lacks(goal) && Files.exists(rest) ? Files.readString(rest) : "", null);
      }
    }
    write();
  }

  /**
   * Returns true once in a build, however many forks it has: the console is to name the page now.
   */
  public boolean claimNaming() throws IOException {
    Properties state = readState();
    boolean first = state.setProperty(NAMED, "true") == null;
    writeState(state);
    return first;
  }

  /** Has the next fork name the page, since the lines of the last one are not shown. */
  public void releaseNaming() throws IOException {
    if (Files.isDirectory(sections)) {
      Properties state = readState();
      state.remove(NAMED);
      writeState(state);
    }
  }

  private String checksumOf(String goal) throws IOException {
    try (var in = new CheckedInputStream(Files.newInputStream(resultOf(goal)), new CRC32C())) {
      return in.transferTo(OutputStream.nullOutputStream()) + "-" + in.getChecksum().getValue();
    }
  }

  private Properties readState() throws IOException {
    var state = new Properties();
    if (Files.exists(stateFile)) {
      state.load(new ByteArrayInputStream(Files.readAllBytes(stateFile)));
    }
    return state;
  }

  private void writeState(Properties state) throws IOException {
    // Not Properties.store, whose date takes the names of all time zones to write.
    var text = new StringBuilder();
    state.forEach((key, value) -> text.append(key).append('=').append(value).append('\n'));
    replace(stateFile, text.toString().getBytes(UTF_8));
  }

  private void replace(Path file, byte[] content) throws IOException {
    Path partial = sections.resolve(ProcessHandle.current().pid() + ".partial");
    Files.move(Files.write(partial, content), file, StandardCopyOption.ATOMIC_MOVE);
  }

  private Path withoutValuesOf(String goal) {
    return sections.resolve(goal + ".without-values");
  }

  private Path sectionOf(String goal) {
    return sections.resolve(goal);
  }
}
