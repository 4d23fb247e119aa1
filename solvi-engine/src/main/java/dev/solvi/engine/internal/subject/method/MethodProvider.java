package dev.solvi.engine.internal.subject.method;

import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.subject.ClassifierSpec;
import dev.solvi.engine.internal.subject.MethodReference;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.SubjectContext;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectFactories;
import dev.solvi.engine.internal.subject.SubjectProvider;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.subject.VectorMethod;
import dev.solvi.engine.internal.subject.receiver.FrameworkReceivers;
import dev.solvi.engine.internal.subject.receiver.Receiver;
import dev.solvi.engine.internal.subject.receiver.Receivers;
import dev.solvi.internal.bind.Binder;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Provides the subjects that {@code method} names: existing methods, and classifiers. */
public final class MethodProvider implements SubjectProvider {
  @Override
  public SubjectName.Kind kind() {
    return SubjectName.Kind.METHOD;
  }

  @Override
  public Subject create(SubjectSpec spec, SubjectContext context) {
    var reference = MethodReference.parse(spec.name().reference(), context.classes());
    ClassifierSpec model = spec.model();
    if (model == null) {
      return method(reference, spec, context);
    }
    return new ClassifierSubject(
        model,
        vectorMethod(reference, false, spec, context),
        companion(model.hidden(), false, reference.owner(), spec, context),
        companion(model.gradient(), true, reference.owner(), spec, context));
  }

  @Override
  public List<EntryPoint> entryPoints(SubjectSpec spec, SubjectContext context) {
    if (spec.model() != null) {
      return List.of();
    }
    var reference = MethodReference.parse(spec.name().reference(), context.classes());
    return reference.methods().stream()
        .map(method -> new MethodSignature(method, reference.owner(), null))
        .map(
            signature ->
                new EntryPoint(
                    signature.toString(),
                    new MethodSchema(
                        reference, Receiver.NONE, List.of(signature), false, context.classes()),
                    signature.needsAReceiver()
                        && !SubjectFactories.canConstruct(reference.owner())))
        .toList();
  }

  @Override
  public List<SubjectName> declared(SubjectContext context) {
    return FrameworkReceivers.recordedMethods(context).stream()
        .map(method -> new SubjectName(kind(), method))
        .toList();
  }

  @Override
  public String nameInStores(SubjectSpec spec, SubjectContext context) {
    return spec.name().reference().replaceAll("\\s|\\(.*", "");
  }

  private static MethodSubject method(
      MethodReference reference, SubjectSpec spec, SubjectContext context) {
    boolean allStatic =
        reference.methods().stream().allMatch(method -> Modifier.isStatic(method.getModifiers()));
    var receivers = new Receivers(context, reference.owner(), spec.instance(), !allStatic);
    Binder binder =
        spec.mapper() == null ? Binder.standard() : Binder.of(context.mapper(spec.mapper()));
    return new MethodSubject(spec, reference, receivers, binder, context);
  }

  /**
   * Loads a further method of a model. A bare name is one of the same class, and shares its
   * receiver.
   */
  private static @Nullable VectorMethod companion(
      @Nullable String name,
      boolean withAClass,
      Class<?> owner,
      SubjectSpec spec,
      SubjectContext context) {
    if (name == null) {
      return null;
    }
    return SubjectException.blaming(
        "model",
        () -> {
          var reference =
              MethodReference.parse(
                  name.contains("#") ? name : owner.getName() + "#" + name, context.classes());
          String instance = reference.owner().isAssignableFrom(owner) ? spec.instance() : null;
          return vectorMethod(
              reference, withAClass, new SubjectSpec(spec.name(), instance, null), context);
        });
  }

  private static VectorMethod vectorMethod(
      MethodReference overloads, boolean withAClass, SubjectSpec spec, SubjectContext context) {
    MethodSubject subject =
        method(
            VectorMethod.choose(overloads, withAClass),
            new SubjectSpec(spec.name(), spec.instance(), null),
            context);
    return new VectorMethod(overloads.name(), subject, subject.firstInputs());
  }
}
