package dev.solvi.engine.internal.cases.service;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.cases.CaseListener;
import dev.solvi.engine.internal.cases.CaseRunner;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.ServiceRequest;
import dev.solvi.engine.internal.report.CaseResult;
import dev.solvi.engine.internal.report.FileResult;
import dev.solvi.engine.internal.report.FuzzResult;
import dev.solvi.engine.internal.report.ResultSink;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseFileHeader;
import dev.solvi.engine.internal.source.casefile.CaseReader;
import dev.solvi.engine.internal.source.casefile.NameFilter;
import dev.solvi.engine.internal.source.casefile.ServiceSpec;
import dev.solvi.engine.internal.subject.SubjectException;
import java.io.IOException;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs the case files that have a {@code url}. No credential gets past it into a result. */
public final class ServiceRunner {
  /** How long a record may take if requests have no time limit. */
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final SecretMask secrets = new SecretMask();
  private final HttpClient http = ServiceClient.http();
  private final Request.Test test;
  private final Duration timeout;
  private final ServiceEndpoints endpoints;
  private final ServiceFuzzer fuzzer;
  private final List<Runnable> toFuzz = new ArrayList<>();

  /** The timeout is for each reply, and for a file's records after its last; zero for none. */
  public ServiceRunner(ModuleLayout layout, ServiceRequest goal, Duration timeout) {
    this.test = goal.test();
    this.timeout = timeout;
    this.endpoints = new ServiceEndpoints(goal, layout.base(), secrets);
    this.fuzzer = new ServiceFuzzer(test.search(), secrets);
  }

  /** Adds the result of each case to the sink, and returns how the file as a whole went. */
  public FileResult run(Path file, CaseFileHeader header, ResultSink sink) throws IOException {
    ServiceSpec spec = requireNonNull(header.service());
    var results = new ArrayList<CaseResult>();
    var faults = new ArrayList<FileResult.Fault>();
    Predicate<String> filter = NameFilter.of(test.filter());
    int filteredOut = 0;
    Visit visit = null;
    try (var reader = new CaseReader(file, header)) {
      for (Example next = reader.next(); next != null; next = reader.next()) {
        if (!filter.test(next.name())) {
          filteredOut++;
        } else if (!next.flaws().isEmpty()) {
          results.add(CaseRunner.flawed(next));
        } else {
          visit = visit != null ? visit : new Visit(spec, header.name());
          results.add(visit.run(next));
        }
      }
    } catch (SubjectException e) {
      faults.add(new FileResult.Fault(header.line(e.key()), e.getMessage()));
    } catch (CaseFileException e) {
      e.flaws().forEach(flaw -> faults.add(new FileResult.Fault(flaw.line(), flaw.message())));
    }
    if (visit != null) {
      visit
          .audit(results)
          .forEach(fault -> faults.add(new FileResult.Fault(header.line("store"), fault)));
      Visit ended = visit;
      toFuzz.add(() -> fuzzer.fuzz(file, ended.service, ended.answered, header.rejects()));
    }
    for (CaseResult result : results) {
      sink.add(secrets.hide(result));
    }
    return secrets.hide(new FileResult(faults, List.of(), List.of(), filteredOut));
  }

  /** Fuzzes the cases that have been run. It comes last, as it may bring the service down. */
  public FuzzResult fuzz() {
    if (test.search().fuzzing().perCase() == 0) {
      return FuzzResult.NONE;
    }
    toFuzz.forEach(Runnable::run);
    return fuzzer.result();
  }

  /** One file's requests. */
  private final class Visit implements CaseListener {
    private final ServiceSubject service;
    private final @Nullable StoreAudit audit;
    private final List<Example> answered = new ArrayList<>();

    Visit(ServiceSpec spec, @Nullable String system) {
      service = new ServiceSubject(new ServiceClient(http, endpoints.request(spec), timeout));
      audit = spec.store() == null ? null : new StoreAudit(endpoints.store(spec.store()), system);
    }

    CaseResult run(Example theCase) {
      return new CaseRunner(GuardedSubject.of(service, getClass().getClassLoader()), "", this)
          .run(theCase, CrashGuard.NONE);
    }

    @Override
    public Outcome decide(
        Example theCase, GuardedSubject subject, String system, CrashGuard crashGuard) {
      Outcome outcome = subject.decide(theCase.query());
      if (!(outcome instanceof Outcome.Served reply)) {
        return outcome;
      }
      if (audit != null) {
        audit.add(theCase, service.lastId(), reply);
      }
      if (reply.isSuccess()) {
        answered.add(theCase);
      }
      return reply;
    }

    List<String> audit(List<CaseResult> results) {
      return audit == null
          ? List.of()
          : audit.check(results, timeout.isZero() ? PATIENCE : timeout);
    }
  }
}
