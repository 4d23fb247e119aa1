package dev.solvi.engine.internal.subject;

import dev.solvi.engine.internal.protocol.SubjectName;
import java.util.List;
import java.util.ServiceLoader;

/**
 * A kind of subject. Implementations are found by {@link ServiceLoader}, solvi's own too. Their
 * methods throw a {@link SubjectException} if the subject cannot be found or set up.
 */
public interface SubjectProvider {
  /**
   * One way to call a subject, such as an overload of a method.
   *
   * @param needsInstance whether solvi cannot build the receiver on its own
   */
  record EntryPoint(String label, SubjectSchema schema, boolean needsInstance) {}

  /** Returns the kind, whose key names such a subject in a case file. */
  SubjectName.Kind kind();

  /** Whether a subject's name starts with a class, and is not the path of a resource. */
  default boolean namesAClass() {
    return true;
  }

  /** Sets a subject up. It is called once for each spec and build. */
  Subject create(SubjectSpec spec, SubjectContext context);

  /** Returns the ways to call a subject, if these are known without setting it up; else none. */
  default List<EntryPoint> entryPoints(SubjectSpec spec, SubjectContext context) {
    return List.of();
  }

  /** Returns the name under which a subject's decisions are recorded. */
  default String nameInStores(SubjectSpec spec, SubjectContext context) {
    return spec.name().reference();
  }

  /** Returns the subjects that the module marks as such, and that need no file to name them. */
  default List<SubjectName> declared(SubjectContext context) {
    return List.of();
  }
}
