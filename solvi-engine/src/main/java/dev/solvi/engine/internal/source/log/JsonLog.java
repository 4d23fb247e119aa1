package dev.solvi.engine.internal.source.log;

import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.source.OtherLines;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.RowSource;
import dev.solvi.internal.text.LineReader;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file in which lines have an input, and perhaps its answers and time, somewhere in JSON. */
final class JsonLog implements RowSource {
  /** How a list of objects, or an indented object, starts. */
  private static final Pattern DOCUMENT = Pattern.compile("\\s*(\\[\\s*\\{|[\\[{]\\s*$)");

  private static final Pattern STATE = Pattern.compile("\"state\"\\s*:\\s*\\{");
  private static final int SAMPLE_LINES = 1000;
  private static final int SAMPLE_CHARS = 1 << 20;

  private record LogRow(LineReader.Line written, DecisionLines decisions) implements Row {
    @Override
    public long line() {
      return written.number();
    }

    @Override
    public int length() {
      return written.text().length();
    }

    @Override
    public Example parse() {
      return decisions.parse(written);
    }
  }

  private final LineReader lines;
  private final LogShape shape;
  private final LineSorter sorter;
  private final DecisionLines decisions;

  /** The first lines, which are read ahead. */
  private final List<LineReader.Line> sample = new ArrayList<>();

  /** In a file of bare states, nothing tells a row from another line. */
  private final boolean hasOnlyRows;

  private int sampled;
  private OtherLines others = OtherLines.NONE;
  private @Nullable PointerAdvice advice;

  JsonLog(Path file, Charset charset, LogShape shape) throws IOException {
    this.shape = shape;
    this.sorter = new LineSorter(shape);
    this.decisions = new DecisionLines(shape, sorter, this::advice);
    this.lines = new LineReader(file, charset);
    int chars = 0;
    for (LineReader.Line line;
        sample.size() < SAMPLE_LINES && chars < SAMPLE_CHARS && (line = read()) != null; ) {
      sample.add(line);
      chars += line.text().length();
    }
    this.hasOnlyRows =
        shape.mayBeBare() && sample.stream().noneMatch(line -> STATE.matcher(line.text()).find());
  }

  @Override
  public @Nullable Row next() throws IOException {
    if (sampled == 0 && !sample.isEmpty() && DOCUMENT.matcher(sample.get(0).text()).lookingAt()) {
      throw new RowException(
          "the file must have one JSON object a line; jq -c '.[]' makes that of a list, and jq -c . of indented objects");
    }
    while (true) {
      LineReader.Line line = sampled < sample.size() ? sample.get(sampled++) : read();
      if (line == null) {
        return null;
      }
      LineSorter.Kind kind =
          hasOnlyRows || line.flaw() != null
              ? LineSorter.Kind.DECISION
              : sorter.kindOf(line.text(), line.number() == 1);
      if (kind == LineSorter.Kind.DECISION) {
        return new LogRow(line, decisions);
      }
      String place = "line " + line.number();
      others = others.plus(new OtherLines(1, place, kind == LineSorter.Kind.OTHER ? 0 : 1, place));
    }
  }

  private LineReader.@Nullable Line read() throws IOException {
    LineReader.Line line = lines.next();
    while (line != null && line.text().stripLeading().startsWith("//")) {
      line = lines.next();
    }
    return line;
  }

  private synchronized PointerAdvice advice() {
    if (advice == null) {
      advice = PointerAdvice.from(sample, shape);
    }
    return advice;
  }

  @Override
  public OtherLines otherLines() {
    return others;
  }

  @Override
  public String whyEmpty() {
    return others.count() == 0
        ? ""
        : "no line has the subject's inputs at "
            + LogShape.pointer(shape.state())
            + (shape.needsAnswers()
                ? " or answers at "
                    + LogShape.pointer(shape.answers())
                    + "; set solvi.statePointer and solvi.answersPointer"
                : "; set solvi.statePointer")
            + advice().text();
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
