package dev.solvi.engine.internal.subject;

import dev.solvi.Catalog;
import dev.solvi.CatalogException;
import dev.solvi.DecisionSystem;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.internal.bind.Binder;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Loads the subjects of one run. Each subject, receiver and mapper is made once, or fails once. */
public final class SubjectLoader {
  private final ProjectClasses classes;
  private final Stage stage;
  private final Map<Object, Object> made = new HashMap<>();

  public SubjectLoader(ClassLoader loader, ModuleLayout layout) {
    this.classes = new ProjectClasses(loader, layout.classes());
    this.stage = new Stage(loader);
  }

  /**
   * Returns the subject, ready to be asked.
   *
   * @throws SubjectException if it cannot be found or set up
   */
  public Subject load(SubjectSpec spec) {
    return (Subject)
        once(spec, () -> SubjectException.blaming(spec.name().kind().key(), () -> create(spec)));
  }

  /** Returns a system that is already built as a subject. */
  public static Subject of(DecisionSystem system) {
    return new CatalogSubject(
        system, new Stage(system.outline().catalog().getClass().getClassLoader()));
  }

  /** Returns what a first case for the subject needs; one sketch for each overload of a method. */
  public List<SubjectSchema> sketch(SubjectName name) {
    return SubjectException.blaming(
        name.kind().key(),
        () -> {
          if (name.kind() != SubjectName.Kind.METHOD) {
            return List.of(SubjectSchema.of(system(new SubjectSpec(name, null, null))));
          }
          var reference = MethodReference.parse(name.reference(), classes);
          return reference.methods().stream()
              .map(method -> SubjectSchema.of(new MethodSignature(method, reference.owner(), null)))
              .toList();
        });
  }

  /** Returns what a loaded subject takes and gives. */
  public SubjectSchema sketchOf(SubjectSpec spec) {
    Subject subject = load(spec);
    if (subject instanceof ClassifierSubject model) {
      return model.sketch();
    }
    return subject instanceof MethodSubject method
        ? method.sketch()
        : SubjectSchema.of(subject.system().orElseThrow());
  }

  /**
   * Returns the name under which a subject's decisions are recorded, setting it up only if need be.
   */
  public String nameOf(SubjectSpec spec) {
    SubjectName name = spec.name();
    if (name.kind() == SubjectName.Kind.METHOD) {
      return name.reference().replaceAll("\\s|\\(.*", "");
    }
    Class<?> type = classOf(name);
    Catalog catalog =
        name.kind() == SubjectName.Kind.TASK ? type.getAnnotation(Catalog.class) : null;
    return catalog == null
        ? load(spec).system().orElseThrow().name()
        : catalog.name().isEmpty() ? type.getName() : catalog.name();
  }

  /** Returns the overloads of a method; none for a catalog or a classifier. */
  public List<MethodDetails> anatomyOf(SubjectSpec spec) {
    return load(spec) instanceof MethodSubject method ? method.anatomy(spec) : List.of();
  }

  /**
   * Returns the overloads that {@code Class#method} names.
   *
   * @throws SubjectException if there are none
   */
  public List<Method> methods(String reference) {
    return MethodReference.parse(reference, classes).methods();
  }

  /** Returns the class that a subject's name starts with. */
  public Class<?> classOf(SubjectName name) {
    if (name.kind() != SubjectName.Kind.TASK && !name.reference().contains("#")) {
      throw MethodReference.malformed(name.reference());
    }
    return classes.load(name.className());
  }

  /** Returns the names of the module's own catalogs. */
  public List<String> catalogs() {
    return classes.catalogs();
  }

  private Subject create(SubjectSpec spec) {
    if (spec.name().kind() != SubjectName.Kind.METHOD) {
      DecisionSystem system = system(spec);
      return new CatalogSubject(
          spec.mapper() == null ? system : system.withMapper(mapper(spec.mapper())), stage);
    }
    var reference = MethodReference.parse(spec.name().reference(), classes);
    if (spec.model() != null) {
      return model(reference, spec.model(), spec.instance());
    }
    Object receiver = receiverOf(reference, spec.instance());
    Binder binder = spec.mapper() == null ? Binder.standard() : Binder.of(mapper(spec.mapper()));
    return new MethodSubject(reference, receiver, binder, stage);
  }

  private Subject model(
      MethodReference probabilities, ClassifierSpec model, @Nullable String instance) {
    Class<?> owner = probabilities.owner();
    return new ClassifierSubject(
        model,
        vectorMethod(probabilities, false, instance),
        companion(model.hidden(), false, owner, instance),
        companion(model.gradient(), true, owner, instance));
  }

  /**
   * Loads a further method of a model. A bare name is one of the same class, and shares its
   * receiver.
   */
  private @Nullable VectorMethod companion(
      @Nullable String name, boolean withAClass, Class<?> owner, @Nullable String instance) {
    if (name == null) {
      return null;
    }
    return SubjectException.blaming(
        "model",
        () -> {
          var reference =
              MethodReference.parse(
                  name.contains("#") ? name : owner.getName() + "#" + name, classes);
          return vectorMethod(
              reference, withAClass, reference.owner().isAssignableFrom(owner) ? instance : null);
        });
  }

  private VectorMethod vectorMethod(
      MethodReference overloads, boolean withAClass, @Nullable String instance) {
    MethodReference reference = VectorMethod.choose(overloads, withAClass);
    return new VectorMethod(reference, receiverOf(reference, instance), stage);
  }

  private @Nullable Object receiverOf(MethodReference reference, @Nullable String instance) {
    boolean allStatic =
        reference.methods().stream().allMatch(method -> Modifier.isStatic(method.getModifiers()));
    return allStatic && instance == null ? null : receiver(reference.owner(), instance);
  }

  private DecisionSystem system(SubjectSpec spec) {
    String reference = spec.name().reference();
    if (spec.name().kind() == SubjectName.Kind.SYSTEM) {
      return supplied(reference, DecisionSystem.class);
    }
    if (reference.contains("#")) {
      throw new SubjectException(
          "\"task\" names a @Catalog class; to test a method, write \"method\"");
    }
    Class<?> type = classes.load(reference);
    if (!type.isAnnotationPresent(Catalog.class) && spec.instance() == null) {
      throw new SubjectException(
          reference
              + " has no @Catalog annotation; to test one of its methods, write \"method\": \""
              + reference
              + "#name\"");
    }
    try {
      return DecisionSystem.of(receiver(type, spec.instance()));
    } catch (CatalogException e) {
      throw new SubjectException(String.valueOf(e.getMessage()));
    }
  }

  private Object receiver(Class<?> type, @Nullable String instance) {
    return instance == null
        ? once(type, () -> UserFactories.construct(type, stage.clock()))
        : SubjectException.blaming("instance", () -> supplied(instance, type));
  }

  private Object mapper(String reference) {
    return SubjectException.blaming(
        "mapper",
        () -> {
          Object mapper = supplied(reference, Object.class);
          try {
            Binder.of(mapper);
          } catch (IllegalArgumentException e) {
            throw new SubjectException(String.valueOf(e.getMessage()));
          }
          return mapper;
        });
  }

  private <T> T supplied(String reference, Class<T> type) {
    Object value =
        once(
            reference,
            () -> UserFactories.call(MethodReference.parse(reference, classes), stage.clock()));
    if (!type.isInstance(value)) {
      throw new SubjectException(
          reference
              + " returned a "
              + value.getClass().getName()
              + ", which is no "
              + type.getName());
    }
    return type.cast(value);
  }

  private Object once(Object key, Supplier<Object> maker) {
    Object value = made.get(key);
    if (value == null) {
      try {
        value = stage.run(maker);
      } catch (SubjectException e) {
        value = e;
      }
      made.put(key, value);
    }
    if (value instanceof SubjectException failure) {
      throw failure;
    }
    return value;
  }
}
