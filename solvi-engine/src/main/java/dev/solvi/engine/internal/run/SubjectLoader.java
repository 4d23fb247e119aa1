package dev.solvi.engine.internal.run;

import dev.solvi.engine.internal.agent.ProjectTime;
import dev.solvi.engine.internal.bytecode.ProjectHierarchy;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.live.LiveGuard;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.running.DecisionTurns;
import dev.solvi.engine.internal.running.RunningDecision;
import dev.solvi.engine.internal.subject.MethodReference;
import dev.solvi.engine.internal.subject.ProjectClasses;
import dev.solvi.engine.internal.subject.SubjectContext;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectProvider;
import dev.solvi.engine.internal.subject.SubjectProviders;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.subject.receiver.FrameworkReceivers;
import dev.solvi.internal.calls.UnseenCode;
import java.lang.reflect.Method;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Loads the subjects of one build, each behind its guard. Each is set up once, or fails once. */
public final class SubjectLoader {
  private final ClassLoader loader;
  private final DecisionTurns turns = new DecisionTurns();
  private final Clock clock = new DecisionClock();
  private final SubjectContext context;
  private final ProjectHierarchy hierarchy;
  private @Nullable List<SubjectName> declared;

  public SubjectLoader(ClassLoader build, ModuleLayout layout) {
    this.loader = ProjectTime.loaderFor(build, layout.classes());
    this.hierarchy = new ProjectHierarchy(loader, layout.classes());
    this.context =
        new SubjectContext(
            new ProjectClasses(loader, layout.classes()),
            hierarchy,
            layout.boundary(),
            this::handOutClock);
  }

  /** Has decisions take turns if they have a time or a clock, so that none is ever run twice. */
  public SubjectLoader takingTurns() {
    turns.neverRunTwice();
    return this;
  }

  /** Gives receivers stand-ins for their stubs. Only for a copy of the classes that is its own. */
  public void replaceStubs() {
    context.replaceStubs();
  }

  /** Whether that has replaced any in the receiver of a subject that is loaded. */
  public boolean hadStubs(SubjectSpec spec) {
    return spec.instance() != null && context.hadStubs(spec.instance());
  }

  /**
   * Returns the subject, ready to be asked.
   *
   * @throws SubjectException if it cannot be found or set up, as do the other methods
   */
  public GuardedSubject load(SubjectSpec spec) {
    return (GuardedSubject)
        context.once(
            spec,
            () ->
                new GuardedSubject(
                    ask(spec, provider -> provider.create(spec, context)), loader, turns));
  }

  /** Returns the ways to call a subject, setting it up only if need be. */
  public List<SubjectProvider.EntryPoint> entryPoints(SubjectSpec spec) {
    List<SubjectProvider.EntryPoint> known =
        ask(spec, provider -> provider.entryPoints(spec, context));
    return known.isEmpty()
        ? List.of(
            new SubjectProvider.EntryPoint(spec.name().reference(), load(spec).schema(), false))
        : known;
  }

  /**
   * Returns the name under which a subject's decisions are recorded, setting it up only if need be.
   */
  public String nameOf(SubjectSpec spec) {
    return ask(spec, provider -> provider.nameInStores(spec, context));
  }

  /** Returns the subjects that the module marks as such: its catalogs and recorded methods. */
  public List<SubjectName> declared() {
    if (declared == null) {
      declared =
          SubjectProviders.all().stream()
              .flatMap(provider -> provider.declared(context).stream())
              .toList();
    }
    return declared;
  }

  /** Returns which of the module's classes extend which. */
  public ProjectHierarchy hierarchy() {
    return hierarchy;
  }

  /** Returns the overloads that {@code Class#method} names. */
  public List<Method> methods(String reference) {
    return MethodReference.parse(reference, context.classes()).methods();
  }

  /** Whether a subject's name starts with a class, and is not the path of a resource. */
  public boolean namesAClass(SubjectName name) {
    return SubjectProviders.of(name.kind()).namesAClass();
  }

  /** Returns the class that a subject's name starts with. */
  public Class<?> classOf(SubjectName name) {
    return context.classes().load(name.className());
  }

  private Clock handOutClock() {
    turns.noteHandedOut();
    return clock;
  }

  private <T> T ask(SubjectSpec spec, Function<SubjectProvider, T> question) {
    SubjectName.Kind kind = spec.name().kind();
    return SubjectException.blaming(
        kind.key(),
        () ->
            RunningDecision.outside(
                () ->
                    UserCodeScope.run(
                        loader,
                        () ->
                            LiveGuard.asWritten(() -> question.apply(SubjectProviders.of(kind))))));
  }

  /** Returns the code that a scope of a record has today; nothing if no one knows its kind. */
  public Optional<UnseenCode> unseenCode(String scope) {
    return FrameworkReceivers.unseenCode(context, scope);
  }
}
