package dev.solvi.engine.internal.subject.catalog;

import dev.solvi.Catalog;
import dev.solvi.CatalogException;
import dev.solvi.DecisionSystem;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.SubjectContext;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectProvider;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.subject.receiver.FactoryStubs;
import java.util.List;

/** Provides the subjects that {@code task} names: classes with the {@link Catalog} annotation. */
public final class CatalogProvider implements SubjectProvider {
  @Override
  public SubjectName.Kind kind() {
    return SubjectName.Kind.TASK;
  }

  @Override
  public Subject create(SubjectSpec spec, SubjectContext context) {
    return SystemProvider.subject(system(spec, context), spec, context);
  }

  @Override
  public String nameInStores(SubjectSpec spec, SubjectContext context) {
    Class<?> type = context.classes().load(spec.name().className());
    Catalog catalog = type.getAnnotation(Catalog.class);
    return catalog == null
        ? system(spec, context).name()
        : catalog.name().isEmpty() ? type.getName() : catalog.name();
  }

  @Override
  public List<SubjectName> declared(SubjectContext context) {
    return context.classes().annotatedWith(Catalog.class).stream()
        .map(type -> new SubjectName(kind(), type))
        .toList();
  }

  private static DecisionSystem system(SubjectSpec spec, SubjectContext context) {
    String reference = spec.name().reference();
    if (reference.contains("#")) {
      throw new SubjectException(
          "\"task\" names a @Catalog class; to test a method, write \"method\"");
    }
    Class<?> type = context.classes().load(reference);
    if (!type.isAnnotationPresent(Catalog.class) && spec.instance() == null) {
      throw new SubjectException(
          reference
              + " has no @Catalog annotation; to test one of its methods, write \"method\": \""
              + reference
              + "#name\"");
    }
    try {
      return DecisionSystem.of(
          FactoryStubs.replacedIfWanted(
              context, spec.instance(), context.receiver(type, spec.instance())));
    } catch (CatalogException e) {
      throw new SubjectException(String.valueOf(e.getMessage()));
    }
  }
}
