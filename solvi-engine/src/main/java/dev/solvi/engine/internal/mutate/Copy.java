package dev.solvi.engine.internal.mutate;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.casefile.Assertion;
import dev.solvi.engine.internal.probe.Footprint;
import dev.solvi.engine.internal.probe.Isolation;
import dev.solvi.engine.internal.probe.Watch;
import dev.solvi.engine.internal.protocol.Attendant;
import dev.solvi.engine.internal.protocol.Death;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.subject.Reply;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.subject.Subjects;
import dev.solvi.engine.internal.subject.Thrown;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** One copy of the project, to which assertions are put under a step budget. */
final class Copy {
  private final ClassLoader loader;
  private final Subjects subjects;
  private final Watch watch;
  private final long maxSteps;
  private final Attendant attendant;
  private final Map<SubjectSpec, Subject> loaded = new HashMap<>();
  private long mostSteps;
  private boolean threwInSetUp;
  private Supplier<String> trouble = () -> "it gets another answer";

  /** How a piece of the user's code ended. */
  enum Ending {
    AS_EXPECTED,
    OTHERWISE,
    NEVER,
    /** It could not even be loaded, so there was nothing that a case could have noticed. */
    NO_PROGRAM
  }

  Copy(ClassLoader loader, Layout layout, Watch watch, long maxSteps, Attendant attendant) {
    this.loader = loader;
    this.subjects = new Subjects(loader, layout);
    this.watch = watch;
    this.maxSteps = maxSteps;
    this.attendant = attendant;
  }

  /** Sets a subject up, unless that has been done. */
  Ending load(SubjectSpec spec) {
    return loaded.containsKey(spec)
        ? Ending.AS_EXPECTED
        : watched(Death.LOADING, () -> loaded.put(spec, subjects.load(spec)) == null);
  }

  /** Takes an assertion whose subject has been set up. */
  Ending check(Assertion assertion, int item) {
    Subject subject = requireNonNull(loaded.get(assertion.spec()));
    return watched(
        item,
        () -> {
          Reply reply = subject.ask(assertion.query());
          threwInSetUp =
              reply instanceof Reply.Threw threw
                  && threw.exception() instanceof ExceptionInInitializerError;
          return assertion.holds().test(subject, reply);
        });
  }

  Collection<Subject> subjects() {
    return loaded.values();
  }

  /** Whether the last run ended in an exception from making the subject or initialising a class. */
  boolean threwInSetUp() {
    return threwInSetUp;
  }

  /** Says why something did not end as expected. */
  String trouble() {
    return trouble.get();
  }

  /** Returns the steps of the longest run so far. */
  long mostSteps() {
    return mostSteps;
  }

  private Ending watched(int item, BooleanSupplier work) {
    String obituary = attendant.enter(item);
    if (obituary != null) {
      return stoppedBy(Footprint.Halt.of(obituary, attendant.overran(item)));
    }
    watch.start(Watch.Detail.WAYS, maxSteps);
    Ending ending;
    Footprint footprint;
    try {
      ending = Isolation.run(loader, work::getAsBoolean) ? Ending.AS_EXPECTED : Ending.OTHERWISE;
    } catch (OutOfMemoryError e) {
      throw e; // the next mutant gets a new JVM rather than this heap
    } catch (RuntimeException | Error e) {
      trouble =
          () -> e instanceof SubjectException refusal ? refusal.getMessage() : Thrown.describe(e);
      threwInSetUp = item == Death.LOADING || e instanceof ExceptionInInitializerError;
      ending = Ending.OTHERWISE;
    } finally {
      footprint = watch.finish();
    }
    mostSteps = Math.max(mostSteps, footprint.steps());
    return footprint.halt() == null ? ending : stoppedBy(footprint.halt());
  }

  private Ending stoppedBy(Footprint.Halt halt) {
    trouble = () -> "it " + halt.what();
    threwInSetUp = false;
    return halt.isAHang() ? Ending.NEVER : Ending.OTHERWISE;
  }
}
