package dev.solvi.engine.internal.report;

import java.io.File;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The installed Chromium, headless, and unable to look up any host. */
final class Chromium implements AutoCloseable {
  static final String SKIPPED =
      "The browser tests are skipped: put chromium and chromedriver on the PATH, as .ci/run does";

  private static final Optional<File> BROWSER = onPath("chromium");
  private static final Optional<File> DRIVER = onPath("chromedriver");
  private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");
  static final boolean IS_INSTALLED = BROWSER.isPresent() && DRIVER.isPresent();

  static {
    if (!IS_INSTALLED) {
      System.err.println("[WARNING] " + SKIPPED); // Surefire counts skips, but gives no reason
    }
  }

  private final ChromeDriver driver;

  Chromium() {
    var options = new ChromeOptions().setBinary(BROWSER.orElseThrow());
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-dev-shm-usage",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-quic",
        "--disable-sync",
        "--host-resolver-rules=MAP * ~NOTFOUND");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox"); // else it does not start
    }
    // It warns that it has no DevTools bindings for this version, which the tests do not use.
    SELENIUM.setLevel(Level.SEVERE);
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(DRIVER.orElseThrow()).build(),
            options);
  }

  ChromeDriver driver() {
    return driver;
  }

  @Override
  public void close() {
    driver.quit();
  }

  /** A snap is of no use, as it cannot see the tests' temporary files. */
  private static Optional<File> onPath(String program) {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
        .filter(folder -> !folder.startsWith("/snap/"))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst();
  }
}
