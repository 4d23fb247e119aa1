package dev.solvi.engine.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.engine.internal.files.ModuleLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.StringJoiner;

/**
 * Joins the sections of {@code index.html}. A fork makes each from a goal's result file, and it is
 * shown for as long as that file stays as it is. Joining takes only the JDK, so that Maven can drop
 * a section without a fork.
 */
public final class ReportPage {
  /** The goals whose result files, such as {@code test.json}, have a section. */
  public static final List<String> GOALS =
      List.of(
          "test", "integration-test", "explain", "diff", "review", "compare", "mutate", "regions");

  private static final List<String> ASSETS =
      List.of(
          "base.css",
          "report.css",
          "base.js",
          "parts.js",
          "cases.js",
          "explain.js",
          "charts.js",
          "diff.js",
          "mutate.js",
          "regions.js",
          "report.js");

  private final ModuleLayout layout;
  private final Path sections;
  private final Path began;

  public ReportPage(ModuleLayout layout) {
    this.layout = layout;
    this.sections = layout.results().resolve("sections");
    this.began = sections.resolve("began");
  }

  public Path file() {
    return layout.results().resolve("index.html");
  }

  public Path resultOf(String goal) {
    return layout.results().resolve(goal + ".json");
  }

  /** Whether the goal has a result file that its section, if any, was not made from. */
  public boolean lacks(String goal) throws IOException {
    return Files.exists(resultOf(goal)) && !isCurrent(goal);
  }

  /**
   * Keeps a section's JSON. It bears the time of its result file, by which it is known as current.
   *
   * @param holdsValues whether it has a baseline's data, which only this build has allowed
   */
  public void keep(String goal, String json, boolean holdsValues) throws IOException {
    Files.createDirectories(sections);
    if (holdsValues) {
      Files.write(valuesMarkOf(goal), new byte[0]);
    } else {
      Files.deleteIfExists(valuesMarkOf(goal));
    }
    Files.write(sectionOf(goal), json.getBytes(UTF_8));
    Files.setLastModifiedTime(sectionOf(goal), Files.getLastModifiedTime(resultOf(goal)));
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
      if (!isCurrent(goal)) {
        Files.deleteIfExists(sectionOf(goal));
      } else if (Files.size(sectionOf(goal)) > 0) {
        json.add("\"" + goal + "\":" + new String(Files.readAllBytes(sectionOf(goal)), UTF_8));
      }
    }
    if (json.length() == 0) {
      Files.deleteIfExists(file());
    } else {
      if (Files.exists(began)) {
        json.add("\"began\":" + Files.getLastModifiedTime(began).toMillis());
      }
      Path partial = sections.resolve("index.partial");
      Files.write(
          partial, HtmlTemplate.page(layout.name(), json.toString(), ASSETS).getBytes(UTF_8));
      Files.move(partial, file(), StandardCopyOption.ATOMIC_MOVE);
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
    Files.deleteIfExists(sections.resolve("named"));
    Files.deleteIfExists(began);
    Files.createFile(began);
    for (String goal : GOALS) {
      if (Files.exists(valuesMarkOf(goal)) && isCurrent(goal)) {
        // Emptied, since a missing section would be made again.
        keep(goal, "", false);
      }
    }
    write();
  }

  /**
   * Returns true once in a build, however many forks it has: the console is to name the page now.
   */
  public boolean claimNaming() throws IOException {
    return sections.resolve("named").toFile().createNewFile();
  }

  /** Some file systems set times less finely than they tell them. */
  private boolean isCurrent(String goal) throws IOException {
    return Files.exists(sectionOf(goal))
        && Files.exists(resultOf(goal))
        && Files.getLastModifiedTime(sectionOf(goal)).toMillis()
            == Files.getLastModifiedTime(resultOf(goal)).toMillis();
  }

  private Path valuesMarkOf(String goal) {
    return sections.resolve(goal + ".values");
  }

  private Path sectionOf(String goal) {
    return sections.resolve(goal);
  }
}
