package dev.solvi.store;

import static java.util.Objects.requireNonNull;

import dev.solvi.Response;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.calls.Collaborator;
import dev.solvi.internal.calls.UnseenCode;
import dev.solvi.internal.muting.StoreMuting;
import dev.solvi.store.DecisionSink.Mode;
import java.lang.reflect.Method;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Saves live decisions in a store. Immutable and thread-safe.
 *
 * <pre>{@code
 * Recorder recorder = Recorder.lenient(DecisionStore.open("prod.db"), e -> log.warn("not recorded", e));
 *
 * DecisionSystem system = DecisionSystem.of(new Leave()).recordingTo(recorder);
 * Offer offer = recorder.record("com.acme.Pricing#offer", loan, () -> pricing.offer(loan));
 * }</pre>
 *
 * <p>There is no default for what a failing store does to a decision: choose {@link #strict},
 * {@link #lenient} or {@link #background}.
 */
public final class Recorder implements Consumer<Response>, AutoCloseable {

  /** A call of an existing method. */
  @FunctionalInterface
  public interface Call<T extends @Nullable Object, E extends Exception> {
    /** Makes the decision. */
    T decide() throws E;
  }

  /** A call of an existing method that reads the time from a clock. */
  @FunctionalInterface
  public interface TimedCall<T extends @Nullable Object, E extends Exception> {
    /** Makes the decision at the moment at which the clock stands. */
    T decide(Clock now) throws E;
  }

  /**
   * The HTTP header with which solvi marks each request of a test. Its value is the request's id.
   */
  public static final String EVALUATION_HEADER = "Solvi-Evaluation";

  /** The tag of a decision that was made for such a request. */
  public static final String EVALUATION_TAG = "evaluation";

  private static final StackWalker CALLERS =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private static final Pattern REQUEST_ID = Pattern.compile("[\\w-]{1,64}");

  private static final Pattern COLLABORATOR_NAME = Pattern.compile("[\\p{L}\\p{N}_-]+");

  /** Gives the present request's header, and says whether its senders may shape the baseline. */
  private record Evaluations(Supplier<@Nullable String> header, boolean trusted) {}

  private final DecisionSink sink;
  private final String[] tags;
  private final Binder binder;
  private final @Nullable Evaluations evaluation;
  private final Sampling sampling;
  private final FieldMask mask;

  private Recorder(
      DecisionSink sink,
      String[] tags,
      Binder binder,
      @Nullable Evaluations evaluation,
      Sampling sampling,
      FieldMask mask) {
    this.sink = sink;
    this.tags = tags;
    this.binder = binder;
    this.evaluation = evaluation;
    this.sampling = sampling;
    this.mask = mask;
  }

  private static Recorder of(DecisionStore store, Mode mode, Consumer<StoreException> handler) {
    var sink =
        new DecisionSink(requireNonNull(store, "store"), mode, requireNonNull(handler, "handler"));
    return new Recorder(sink, new String[0], Binder.standard(), null, Sampling.ALL, FieldMask.NONE);
  }

  /**
   * No answer without a record: the caller waits until its decision survives a crash. If that fails
   * or takes 10 seconds, it gets a {@link StoreException}.
   */
  public static Recorder strict(DecisionStore store) {
    Recorder recorder = of(store, Mode.STRICT, failure -> {});
    recorder.sink.store.expectWaitingCallers();
    return recorder;
  }

  /**
   * The answer comes first: the caller waits for a healthy store, but at most 250 ms, and not at
   * all while the store is down or behind. The decision is then saved later, from the store's
   * {@link StoreBuffer buffer}.
   *
   * @param handler is told of each decision that will never be saved, on any thread
   */
  public static Recorder lenient(DecisionStore store, Consumer<StoreException> handler) {
    return of(store, Mode.LENIENT, handler);
  }

  /**
   * The caller never waits: every decision is saved later, from the store's {@link StoreBuffer
   * buffer}.
   *
   * @param handler is told of each decision that will never be saved, on any thread
   */
  public static Recorder background(DecisionStore store, Consumer<StoreException> handler) {
    return of(store, Mode.BACKGROUND, handler);
  }

  /** Returns a recorder that also gives each decision these tags. */
  public Recorder tagged(String... more) {
    String[] all = Stream.concat(Stream.of(tags), List.of(more).stream()).toArray(String[]::new);
    return new Recorder(sink, all, binder, evaluation, sampling, mask);
  }

  /**
   * Returns a recorder that tags the decisions of solvi's test requests with {@link
   * #EVALUATION_TAG} and {@code evaluation:<id>}, by which a test finds them and a diff leaves them
   * out. They are never sampled out. Use it only where no stranger can send the header.
   *
   * @param header gives the present request's {@link #EVALUATION_HEADER}, on the thread that calls
   *     this recorder. Null, a malformed id or an exception, as outside a request, tags nothing.
   */
  public Recorder taggingEvaluations(Supplier<@Nullable String> header) {
    var trusted = new Evaluations(requireNonNull(header, "header"), true);
    return new Recorder(sink, tags, binder, trusted, sampling, mask);
  }

  /**
   * Does as {@link #taggingEvaluations}, but adds only {@code evaluation:<id>}. A test still finds
   * its decisions, and they are sampled and compared like any others, so anyone may send the
   * header.
   */
  public Recorder taggingRequestIds(Supplier<@Nullable String> header) {
    var untrusted = new Evaluations(requireNonNull(header, "header"), false);
    return new Recorder(sink, tags, binder, untrusted, sampling, mask);
  }

  /**
   * Returns a recorder whose {@link #record} writes values with the application's Jackson 2 or 3
   * mapper.
   */
  public Recorder withMapper(Object mapper) {
    Binder own = Binder.of(requireNonNull(mapper, "mapper"));
    return new Recorder(sink, tags, own, evaluation, sampling, mask);
  }

  /**
   * Returns a recorder that saves a random share of the decisions. A diff of them says so.
   *
   * <pre>{@code
   * recorder.sampling(0.05, DecisionFilter.all().answer("decline"))
   * }</pre>
   *
   * @param share from 0 to 1
   * @param always the decisions to save whatever the share, as those of test requests are
   */
  public Recorder sampling(double share, DecisionFilter... always) {
    return new Recorder(sink, tags, binder, evaluation, new Sampling(share, List.of(always)), mask);
  }

  /**
   * Returns a recorder that leaves out the fields at these dotted paths, such as {@code
   * applicant.name}. Where an answer or a step repeats their values, it leaves those out too. Code
   * that reads such a field cannot be re-run.
   */
  public Recorder without(String... paths) {
    return new Recorder(sink, tags, binder, evaluation, sampling, mask.and(null, paths));
  }

  /**
   * Returns a recorder that saves pseudonyms for the fields at these dotted paths, also where an
   * answer or a step repeats their values. A re-run gets the pseudonyms.
   */
  public Recorder pseudonymizing(Pseudonyms pseudonyms, String... paths) {
    FieldMask more = mask.and(requireNonNull(pseudonyms, "pseudonyms"), paths);
    return new Recorder(sink, tags, binder, evaluation, sampling, more);
  }

  /**
   * Returns a collaborator whose calls go into the record of the decision that makes them, so that
   * a re-run needs no real one. Its name is that of its type, such as {@code bureau}.
   *
   * <pre>{@code
   * Loans loans = new Loans(recorder.watch(Bureau.class, bureau));
   * }</pre>
   *
   * <p>If the real one is of the caller's project, a record has a digest of its code, and a diff
   * refuses the decisions that called it once that is edited.
   *
   * <p>A watched {@code Executor} takes the decision along to its tasks, whose calls would
   * otherwise be missed.
   *
   * @param type an interface, or a class without final methods
   * @throws IllegalArgumentException if no proxy of the type could see every call
   */
  public <T> T watch(Class<T> type, T real) {
    return watched(Collaborator.defaultName(type), type, real, CALLERS.getCallerClass());
  }

  /** Does the same under another name, as where there are two of one type. */
  public <T> T watch(String name, Class<T> type, T real) {
    return watched(name, type, real, CALLERS.getCallerClass());
  }

  private <T> T watched(String name, Class<T> type, T real, Class<?> caller) {
    if (!COLLABORATOR_NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "a collaborator's name has only letters, digits, - and _, unlike \"" + name + "\"");
    }
    requireNonNull(real, "real");
    List<UnseenCode> own = UnseenCode.ofObject(real, caller).stream().toList();
    Function<Method, List<UnseenCode>> code =
        method ->
            Stream.concat(own.stream(), UnseenCode.ofDefault(method, real, caller).stream())
                .toList();
    T watched = type.cast(new Collaborator(name, type).running(code).watching(real));
    String other =
        watched instanceof Executor ? null : sink.watched.putIfAbsent(name, type.getName());
    if (other != null && !other.equals(type.getName())) {
      throw new IllegalArgumentException(
          "%s is the name of a %s already; give this %s another"
              .formatted(name, other, type.getName()));
    }
    return watched;
  }

  /** Returns the {@link DecisionStore#counts counts} of its store. */
  public RecordingCounts counts() {
    return sink.store.counts();
  }

  /**
   * Saves what is pending for as long as the store takes it, and puts the rest on disk, as closing
   * the store does. The store stays open.
   */
  @Override
  public void close() {
    sink.store.delivery.drain();
  }

  /** Saves a decision. */
  @Override
  public void accept(Response decision) {
    forThisRequest().append(decision, false);
  }

  /** Settles the tags now, since a future may complete on a thread that knows no request. */
  private Recorder forThisRequest() {
    if (evaluation == null) {
      return this;
    }
    String id;
    try {
      id = evaluation.header().get();
    } catch (RuntimeException outsideARequest) {
      id = null;
    }
    if (id == null || !REQUEST_ID.matcher(id).matches()) {
      return this;
    }
    String request = EVALUATION_TAG + ":" + id;
    return evaluation.trusted() ? tagged(EVALUATION_TAG, request).sampling(1) : tagged(request);
  }

  private void append(Response untagged, boolean named) {
    Response decision = tags.length == 0 ? untagged : untagged.tagged(tags);
    Sampling sample = StoreMuting.isLifted() ? Sampling.ALL : sampling;
    if (sample.picks(decision)) {
      sink.save(decision, () -> sink.version.note(sample.note(mask.apply(decision, named))));
    }
  }

  /**
   * Calls an existing method and saves its decision: its result or its exception, which is thrown
   * on, and what it changed in its arguments. A {@code CompletionStage} is saved when it completes,
   * and a {@code Mono} or {@code Flux} whenever it completes for a subscriber. A stream, an
   * iterator or any other future is left untouched, and counts as a decision that could not be
   * saved.
   *
   * @param system the method as a case file names it, or that file's {@code name}
   * @param state the method's lone record, bean or map argument, or a map of its arguments by name.
   *     It is captured before the call, which may change it.
   * @return what the method returned
   */
  public <T extends @Nullable Object, E extends Exception> T record(
      String system, Object state, Call<T, E> call) throws E {
    return recording(system, state, Clock.system(ZoneId.systemDefault()), call)
        .run(now -> call.decide());
  }

  /** Does the same for a method that reads the application's clock, and saves its time and zone. */
  public <T extends @Nullable Object, E extends Exception> T record(
      String system, Object state, Clock clock, TimedCall<T, E> call) throws E {
    return recording(system, state, clock, call).run(call);
  }

  private CallRecording recording(String system, Object state, Clock clock, Object call) {
    Recorder recorder = forThisRequest();
    var ends =
        new CallRecording.Sink(
            recorder::append,
            recorder::fail,
            sink.mode == Mode.STRICT,
            !mask.isEmpty(),
            sink.watched);
    return new CallRecording(ends, binder, system, call.getClass(), clock, state);
  }

  private void fail(String message, @Nullable Throwable cause) {
    sink.fail(new StoreException(message, cause));
  }
}
