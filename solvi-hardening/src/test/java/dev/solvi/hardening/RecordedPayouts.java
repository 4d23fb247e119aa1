package dev.solvi.hardening;

import com.acme.claims.Payouts;
import dev.solvi.Response;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.subject.SubjectSpec;
import java.nio.file.Path;

/** Re-runs decisions of {@link Payouts}, which is how their calls come to be read. */
final class RecordedPayouts {
  private final GuardedSubject subject;

  RecordedPayouts(Path module) {
    var name = new SubjectName(SubjectName.Kind.METHOD, Payouts.class.getName() + "#settle");
    this.subject =
        new SubjectLoader(Payouts.class.getClassLoader(), Samples.layout(module))
            .load(new SubjectSpec(name, null, null));
  }

  Outcome rerun(Response decision) {
    return subject.decide(Query.repeating(decision, true));
  }
}
