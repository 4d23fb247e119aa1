package dev.solvi.engine.internal.subject;

import dev.solvi.engine.internal.protocol.SubjectName;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** The kinds of subject on the class path. */
public final class SubjectProviders {
  private static final List<SubjectProvider> ALL =
      ServiceLoader.load(SubjectProvider.class, SubjectProvider.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  private SubjectProviders() {}

  public static List<SubjectProvider> all() {
    return ALL;
  }

  /** Has that of solvi-dmn too, so that a file which names it is told what is missing. */
  public static List<SubjectName.Kind> kinds() {
    return Stream.concat(ALL.stream().map(SubjectProvider::kind), Stream.of(SubjectName.Kind.DMN))
        .distinct()
        .toList();
  }

  public static SubjectProvider of(SubjectName.Kind kind) {
    return ALL.stream()
        .filter(provider -> provider.kind().equals(kind))
        .findFirst()
        .orElseThrow(
            () ->
                new SubjectException(
                    "nothing on the class path provides subjects of the kind "
                        + kind.key()
                        + "; add the test dependency dev.solvi:solvi-"
                        + kind.key()));
  }
}
