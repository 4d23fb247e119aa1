package dev.solvi.engine.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/**
 * Uses a page as a person does, in one headless Chromium that all tests share. A test fails if its
 * page logs an error, and leaves a screenshot in {@code target/screenshots}.
 */
public final class Browser implements BeforeEachCallback, AfterEachCallback {
  /** A name that would open a dialog, or an element with the id "injected", if it were markup. */
  public static final String MARKUP = "</script><script>alert(1)</script><!--<b id=injected>&amp;";

  private ChromeDriver driver;
  private Path downloads;

  @Override
  public void beforeEach(ExtensionContext context) {
    assumeTrue(Chromium.IS_INSTALLED, Chromium.SKIPPED);
    driver =
        context
            .getRoot()
            .getStore(ExtensionContext.Namespace.GLOBAL)
            .getOrComputeIfAbsent(Chromium.class)
            .driver();
    prefer("light");
    resize(1200);
  }

  @Override
  public void afterEach(ExtensionContext context) throws IOException {
    if (driver == null) {
      return;
    }
    Path folder = Files.createDirectories(Path.of("target/screenshots"));
    Files.write(
        folder.resolve(context.getRequiredTestMethod().getName() + ".png"),
        driver.getScreenshotAs(OutputType.BYTES));
    forget();
    assertThat(errors()).as("what the page logged").isEmpty();
  }

  /** Opens a file from the disk. What the page saves goes into its folder. */
  public void open(Path page) {
    downloads = page.getParent();
    driver.executeCdpCommand(
        "Browser.setDownloadBehavior",
        Map.of("behavior", "allow", "downloadPath", downloads.toString()));
    driver.get(page.toUri().toString());
    assertThat(count("#injected")).as("elements made from a name").isZero();
  }

  /** Empties the pages' storage, as on another computer. */
  public void forget() {
    driver.executeScript("try { localStorage.clear() } catch {}");
  }

  /** Sets the system's colour scheme. */
  public void prefer(String scheme) {
    emulate("screen", scheme);
  }

  /** Lays the page out for a medium, such as print. */
  public void emulate(String media, String scheme) {
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of(
            "media",
            media,
            "features",
            List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
  }

  public void resize(int width) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
  }

  public void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  public void click(String selector) {
    find(selector).click();
  }

  public void doubleClick(String selector) {
    new Actions(driver).doubleClick(find(selector)).perform();
  }

  public void pressWithControl(String key) {
    new Actions(driver).keyDown(Keys.CONTROL).sendKeys(key).keyUp(Keys.CONTROL).perform();
  }

  /** Returns how far below the top of the window an element is. */
  public long top(String selector) {
    return (Long)
        driver.executeScript(
            "return Math.round(arguments[0].getBoundingClientRect().top)", find(selector));
  }

  public void scrollTo(String selector) {
    driver.executeScript("arguments[0].scrollIntoView()", find(selector));
  }

  public String value(String selector) {
    return find(selector).getDomProperty("value");
  }

  public String style(String selector, String property) {
    return find(selector).getCssValue(property);
  }

  public void upload(Path file) {
    find("input[type=file]").sendKeys(file.toString());
  }

  /** Returns the text of each visible match, with single spaces. */
  public List<String> texts(String selector) {
    var texts =
        (List<?>)
            driver.executeScript(
                """
                return [...document.querySelectorAll(arguments[0])]
                  .filter(each => each.checkVisibility())
                  .map(each => each.innerText ?? each.textContent)""",
                selector);
    return texts.stream().map(text -> text.toString().replaceAll("(?U)\\s+", " ").strip()).toList();
  }

  public String text(String selector) {
    return String.join("\n", texts(selector));
  }

  public int count(String selector) {
    return driver.findElements(By.cssSelector(selector)).size();
  }

  public String attribute(String selector, String name) {
    return find(selector).getDomAttribute(name);
  }

  public boolean isDark() {
    String red = find("body").getCssValue("background-color").split("\\D+", -1)[1];
    return Integer.parseInt(red) < 128;
  }

  public boolean scrollsSideways() {
    return (Boolean) driver.executeScript("return document.body.scrollWidth > innerWidth");
  }

  /** Returns the errors that the page has logged since the last call. */
  public List<String> errors() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .filter(entry -> entry.getLevel().equals(Level.SEVERE))
        .map(LogEntry::getMessage)
        .toList();
  }

  public Path awaitDownload(String name) throws InterruptedException {
    Path file = downloads.resolve(name);
    await(name, () -> file.toFile().length() > 0);
    return file;
  }

  public void awaitText(String selector, String text) throws InterruptedException {
    await(text, () -> text(selector).contains(text));
  }

  private void await(String what, BooleanSupplier done) throws InterruptedException {
    for (int tries = 0; tries < 400 && !done.getAsBoolean(); tries++) {
      Thread.sleep(50);
    }
    assertThat(done.getAsBoolean())
        .as(() -> what + " comes; the page has " + text("body"))
        .isTrue();
  }

  private WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }
}
