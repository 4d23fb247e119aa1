package dev.solvi.engine.internal.cases.service;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.cases.CaseListener;
import dev.solvi.engine.internal.cases.CaseResult;
import dev.solvi.engine.internal.cases.CaseResultSink;
import dev.solvi.engine.internal.cases.CaseRunner;
import dev.solvi.engine.internal.cases.FileResult;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Flaw;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.ServiceRequest;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseFileHeader;
import dev.solvi.engine.internal.source.casefile.CaseFileToleranceValidator;
import dev.solvi.engine.internal.source.casefile.CaseNameGlob;
import dev.solvi.engine.internal.source.casefile.CaseReader;
import dev.solvi.engine.internal.source.casefile.ServiceSpec;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.variant.ServiceTarget;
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
  private static final Duration DEFAULT_WAIT = Duration.ofSeconds(10);

  private final ServiceSecretMask secrets = new ServiceSecretMask();
  private final HttpClient http = ServiceClient.http();
  private final Request.Test test;
  private final Duration timeout;
  private final ServiceEndpoints endpoints;
  private final List<ServiceTarget> targets = new ArrayList<>();

  /** The timeout is for each reply, and for a file's records after its last; zero for none. */
  public ServiceRunner(ModuleLayout layout, ServiceRequest goal, Duration timeout) {
    this.test = goal.test();
    this.timeout = timeout;
    this.endpoints = new ServiceEndpoints(goal, layout.base(), secrets);
  }

  /** Adds the result of each case to the sink, and returns how the file as a whole went. */
  public FileResult run(Path file, CaseFileHeader header, CaseResultSink sink) throws IOException {
    ServiceSpec spec = requireNonNull(header.service());
    var results = new ArrayList<CaseResult>();
    var faults = new ArrayList<Flaw>();
    Predicate<String> filter = CaseNameGlob.of(test.filter());
    int filteredOut = 0;
    FileRequests requests = null;
    var tolerances = new CaseFileToleranceValidator(header);
    try (var reader = new CaseReader(file, header)) {
      for (Example next = reader.next(); next != null; next = reader.next()) {
        tolerances.notice(next);
        if (!filter.test(next.name())) {
          filteredOut++;
        } else if (!next.flaws().isEmpty()) {
          results.add(CaseRunner.flawed(next));
        } else {
          requests = requests != null ? requests : new FileRequests(spec, header.name());
          results.add(requests.run(next));
        }
      }
      faults.addAll(tolerances.flaws());
    } catch (SubjectException e) {
      faults.add(new Flaw(header.line(e.key()), e.getMessage()));
    } catch (CaseFileException e) {
      faults.addAll(e.flaws());
    }
    if (requests != null) {
      requests.audit(results).forEach(fault -> faults.add(new Flaw(header.line("store"), fault)));
      ServiceSubject service = requests.service;
      targets.add(
          new ServiceTarget(
              file,
              service::decide,
              service::isSilent,
              requests.answered,
              header.rejects(),
              secrets::hide));
    }
    for (CaseResult result : results) {
      sink.add(secrets.hide(result));
    }
    return secrets.hide(new FileResult(faults, List.of(), List.of(), filteredOut, 0));
  }

  /** Returns the services that have been asked, each with the cases that it answered. */
  public List<ServiceTarget> targets() {
    return targets;
  }

  /** One file's requests. */
  private final class FileRequests implements CaseListener {
    private final ServiceSubject service;
    private final @Nullable StoreAudit audit;
    private final List<Example> answered = new ArrayList<>();

    FileRequests(ServiceSpec spec, @Nullable String system) {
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
      Outcome outcome = subject.decideAsWritten(theCase.query(), CrashGuard.NONE, 0);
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
          : audit.check(results, timeout.isZero() ? DEFAULT_WAIT : timeout);
    }
  }
}
