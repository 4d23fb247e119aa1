package dev.solvi.engine.internal.casefile;

import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.subject.Subjects;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A case file together with the subject that it is for. */
public record Suite(Path file, Header header, SubjectSpec spec) {
  /**
   * Settles the subject of a file that has passed its {@link Survey}.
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
    return new Suite(
        file, header, new SubjectSpec(name, header.instance(), header.mapper(), header.model()));
  }

  /** Reads the file again, and passes on each case that is well written. */
  public void forEach(Consumer<Case> action) throws CaseFileException {
    try (var reader = new CaseReader(file, header)) {
      for (Case next = reader.next(); next != null; next = reader.next()) {
        if (next.flaws().isEmpty()) {
          action.accept(next);
        }
      }
    }
  }
}
