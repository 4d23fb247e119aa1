package dev.solvi.engine.internal.casefile;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.engine.internal.csv.CaseTypes;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.subject.Sketch;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.subject.Subjects;
import dev.solvi.internal.muting.Muting;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A case file together with the subject that it is for. */
public final class Suite {
  private final Path file;
  private final Header header;
  private final SubjectSpec spec;
  private final Subjects subjects;

  private Suite(Path file, Header header, SubjectSpec spec, Subjects subjects) {
    this.file = file;
    this.header = header;
    this.spec = spec;
    this.subjects = subjects;
  }

  /**
   * Settles the subject of a file that has passed its {@link Survey}, and checks the header against
   * it.
   *
   * @param configured the subject for files that name none
   */
  public static Suite of(
      Path file, Header header, Layout layout, Subjects subjects, @Nullable SubjectName configured)
      throws CaseFileException {
    SubjectName name =
        header.subject() != null
            ? header.subject()
            : SubjectChoice.infer(file, layout, subjects.catalogs(), configured);
    var spec = new SubjectSpec(name, header.instance(), header.mapper(), header.model());
    var suite = new Suite(file, header, spec, subjects);
    ToleranceCheck.run(suite);
    return suite;
  }

  public Path file() {
    return file;
  }

  public Header header() {
    return header;
  }

  public SubjectSpec spec() {
    return spec;
  }

  /** Returns what the subject takes and gives. A method's receiver is not built for it. */
  public CaseTypes types() throws CaseFileException {
    var inputs = new LinkedHashMap<String, JavaType>();
    var facts = new LinkedHashMap<String, JavaType>();
    var questions = new LinkedHashMap<String, JavaType>();
    try {
      for (Sketch sketch : Muting.during(true, this::sketches)) {
        sketch.inputs().forEach(inputs::putIfAbsent);
        sketch.externalFacts().forEach(facts::putIfAbsent);
        sketch.questions().forEach(questions::putIfAbsent);
      }
    } catch (SubjectException e) {
      throw new CaseFileException(header.line(e.key()), e.getMessage());
    }
    return new CaseTypes(
        inputs,
        facts,
        questions,
        spec.mapper() != null ? CaseTypes.Recipient.MAPPER : CaseTypes.Recipient.BINDER);
  }

  private List<Sketch> sketches() {
    return spec.name().kind() == SubjectName.Kind.METHOD && spec.model() == null
        ? subjects.sketch(spec.name())
        : List.of(subjects.sketchOf(spec));
  }

  /** Reads the file again, and passes on each case that is well written. */
  public void forEach(Consumer<Case> action) throws CaseFileException {
    try (var reader = new CaseReader(file, header, name -> true, this::types)) {
      for (Case next = reader.next(); next != null; next = reader.next()) {
        if (next.flaws().isEmpty()) {
          action.accept(next);
        }
      }
    }
  }
}
