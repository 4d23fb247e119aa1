package dev.solvi.engine.internal.source.casefile;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.engine.internal.calls.Collaborators;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectProvider;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.engine.internal.subject.SubjectSpec;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A case file together with the subject that it is for. */
public record CaseFileWithSubject(
    Path file, CaseFileHeader header, SubjectSpec spec, SubjectLoader subjects) {

  /**
   * Settles the subject of a file that has passed its {@link CaseFileScanner}, and checks the
   * header against it.
   *
   * @param configured the subject for files that name none
   */
  public static CaseFileWithSubject of(
      Path file,
      CaseFileHeader header,
      ModuleLayout layout,
      SubjectLoader subjects,
      @Nullable SubjectName configured)
      throws CaseFileException {
    SubjectName name =
        header.subject() != null
            ? header.subject()
            : CaseFileSubjectInference.infer(file, layout, subjects.declared(), configured);
    var spec = new SubjectSpec(name, header.instance(), header.mapper(), header.model());
    var suite = new CaseFileWithSubject(file, header, spec, subjects);
    CaseFileToleranceValidator.run(suite);
    return suite;
  }

  /** Returns what the subject takes and gives. A method's receiver is not built for it. */
  public CaseTypes types() throws CaseFileException {
    var inputs = new LinkedHashMap<String, JavaType>();
    var facts = new LinkedHashMap<String, JavaType>();
    var questions = new LinkedHashMap<String, JavaType>();
    CaseTypes.Recipient recipient =
        spec.mapper() != null ? CaseTypes.Recipient.MAPPER : CaseTypes.Recipient.BINDER;
    try {
      for (SubjectProvider.EntryPoint entry : subjects.entryPoints(spec)) {
        SubjectSchema schema = entry.schema();
        recipient = schema.reads().isEmpty() ? recipient : CaseTypes.Recipient.MODEL;
        schema.inputs().forEach(inputs::putIfAbsent);
        schema.externalFacts().forEach(facts::putIfAbsent);
        schema.questions().forEach(questions::putIfAbsent);
      }
    } catch (SubjectException e) {
      throw new CaseFileException(header.line(e.key()), e.getMessage());
    }
    return new CaseTypes(inputs, facts, questions, recipient, this::collaborators);
  }

  private Collaborators collaborators() {
    try {
      return subjects.load(spec).schema().collaborators();
    } catch (SubjectException reportedWhenItIsRun) {
      return Collaborators.NONE;
    }
  }

  /** Reads the file again, and passes on each case that is well written. */
  public void forEach(Consumer<Example> action) throws CaseFileException {
    try (var reader = new CaseReader(file, header, name -> true, this::types)) {
      for (Example next = reader.next(); next != null; next = reader.next()) {
        if (next.flaws().isEmpty()) {
          action.accept(next);
        }
      }
    }
  }
}
