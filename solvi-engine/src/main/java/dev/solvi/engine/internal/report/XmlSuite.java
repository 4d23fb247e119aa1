package dev.solvi.engine.internal.report;

import static java.util.stream.Collectors.joining;

import dev.solvi.internal.text.Ellipsis;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** One file in Surefire's report format, schema 3.0.2. */
public final class XmlSuite {
  private static final int MAX_ATTRIBUTE = 1000;

  private final String className;
  private final Path target;
  private final StreamedReportFile draft;
  private final StringBuilder out;
  private final SuiteCounts counts = new SuiteCounts();
  private long nanos;
  private int skipped;

  public XmlSuite(String name, Path scratch, Path target) throws IOException {
    this.target = target;

    this.className = escape(name);
    this.draft = new StreamedReportFile(scratch.resolve("suite.xml"));
    this.out = draft.text();
  }

  /** Adds a test. The lines are a failure's body, and of a test that passed, its output. */
  public void add(String test, SuiteTestStatus kind, long nanos, String message, List<String> lines)
      throws IOException {
    counts.add(kind);
    this.nanos += nanos;
    out.append("  <testcase name=\"")
        .append(escape(test))
        .append("\" classname=\"")
        .append(className);
    seconds(out.append("\" time=\""), nanos).append('"');
    if (lines.isEmpty()) {
      out.append("/>\n");
    } else {
      String element =
          switch (kind) {
            case PASSED -> "system-out";
            case FAILED -> "failure";
            case ERROR -> "error";
          };
      out.append(">\n    <").append(element);
      if (kind != SuiteTestStatus.PASSED) {
        String brief = Ellipsis.after(MAX_ATTRIBUTE, message);
        out.append(" message=\"")
            .append(escape(brief))
            .append("\" type=\"solvi.")
            .append(element)
            .append('"');
      }
      out.append('>').append(lines.stream().map(XmlSuite::escape).collect(joining("\n")));
      out.append("</").append(element).append(">\n  </testcase>\n");
    }
    draft.spill();
  }

  public void skip(String test, String why) {
    skipped++;
    out.append(
        "  <testcase name=\"%s\" classname=\"%s\" time=\"0.000\">\n"
            .formatted(escape(test), className));
    out.append("    <skipped message=\"").append(escape(why)).append("\"/>\n  </testcase>\n");
  }

  public long size() {
    return draft.size();
  }

  /** Ends the suite and moves it to its target. */
  public void publish() throws IOException {
    String head =
        """
            <?xml version="1.0" encoding="UTF-8"?>
            <testsuite version="3.0.2" name="%s" time="%s" tests="%s" errors="%s" skipped="%s" failures="%s">
            """
            .formatted(
                className,
                seconds(new StringBuilder(), nanos),
                counts.total() + skipped,
                counts.of(SuiteTestStatus.ERROR),
                skipped,
                counts.of(SuiteTestStatus.FAILED));
    out.append("</testsuite>\n");
    draft.publish(head, target);
  }

  /** Writes "0.042" by hand: a formatter would be slow, and Jenkins reads "0,5" as five. */
  private static StringBuilder seconds(StringBuilder out, long nanos) {
    long millis = nanos / 1_000_000;
    return out.append(millis / 1000).append('.').append(Long.toString(1000 + millis % 1000), 1, 4);
  }

  private static String escape(String text) {
    return Text.printable(text)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
