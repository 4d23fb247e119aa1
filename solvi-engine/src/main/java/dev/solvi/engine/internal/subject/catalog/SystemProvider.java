package dev.solvi.engine.internal.subject.catalog;

import dev.solvi.DecisionSystem;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.rules.RuleFiles;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.SubjectContext;
import dev.solvi.engine.internal.subject.SubjectProvider;
import dev.solvi.engine.internal.subject.SubjectSpec;

/** Provides the subjects that {@code system} names: catalogs that a static method has set up. */
public final class SystemProvider implements SubjectProvider {
  @Override
  public SubjectName.Kind kind() {
    return SubjectName.Kind.SYSTEM;
  }

  @Override
  public Subject create(SubjectSpec spec, SubjectContext context) {
    return subject(context.supplied(spec.name().reference(), DecisionSystem.class), spec, context);
  }

  @Override
  public String nameInStores(SubjectSpec spec, SubjectContext context) {
    return context.supplied(spec.name().reference(), DecisionSystem.class).name();
  }

  static Subject subject(DecisionSystem system, SubjectSpec spec, SubjectContext context) {
    return new CatalogSubject(
        spec.mapper() == null ? system : system.withMapper(context.mapper(spec.mapper())),
        spec.mapper() != null,
        () -> RuleFiles.textsIn(context.classes().folders(), context.classes().loader()));
  }
}
