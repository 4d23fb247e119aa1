package dev.solvi.maven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What one build printed. */
public record Log(String text) {
  public Log says(String... phrases) {
    assertThat(text).contains(phrases);
    return this;
  }

  public Log omits(String... phrases) {
    assertThat(text).doesNotContain(phrases);
    return this;
  }

  public long count(String phrase) {
    return text.lines().filter(line -> line.contains(phrase)).count();
  }

  /** Returns the command that the first failure offers. */
  public String again() {
    Matcher command = Pattern.compile("again: (.*)").matcher(text);
    assertThat(command.find()).as("a command to run again in%n%s", text).isTrue();
    return command.group(1);
  }
}
