package dev.solvi.toy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.SubjectContext;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectProvider;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.internal.bind.Types;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * A toy kind of subject, with no Java code behind it: a resource whose lines, such as "5 small",
 * give the band for a weight up to that number.
 */
public final class BandsProvider implements SubjectProvider {
  @Override
  public SubjectName.Kind kind() {
    return new SubjectName.Kind("bands");
  }

  @Override
  public Subject create(SubjectSpec spec, SubjectContext context) {
    var bands = new TreeMap<Integer, String>();
    try (InputStream in = context.classes().loader().getResourceAsStream(spec.name().reference())) {
      if (in == null) {
        throw new SubjectException("there is no table " + spec.name().reference());
      }
      new String(in.readAllBytes(), UTF_8)
          .lines()
          .map(line -> line.split(" ", 2))
          .forEach(line -> bands.put(Integer.valueOf(line[0]), line[1]));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Bands(bands);
  }

  private record Bands(NavigableMap<Integer, String> bands) implements Subject, SubjectSchema {
    @Override
    public Outcome decide(Query query) {
      String band = bands.ceilingEntry(query.state().path("weight").asInt()).getValue();
      return Outcome.Answered.of("band", TextNode.valueOf(band));
    }

    @Override
    public SubjectSchema describe() {
      return this;
    }

    @Override
    public Map<String, JavaType> inputs() {
      return Map.of("weight", Types.of(int.class));
    }

    @Override
    public Map<String, JavaType> questions() {
      return Map.of("band", Types.of(String.class));
    }

    @Override
    public List<String> options(String question) {
      return List.copyOf(bands.values());
    }
  }
}
