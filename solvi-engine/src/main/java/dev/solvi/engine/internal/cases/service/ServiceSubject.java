package dev.solvi.engine.internal.cases.service;

import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSchema;
import java.util.UUID;

/** A running service as a subject. Nothing is known of it but what it replies. Not thread-safe. */
final class ServiceSubject implements Subject {
  private final ServiceClient client;
  private String lastId = "";

  ServiceSubject(ServiceClient client) {
    this.client = client;
  }

  @Override
  public Outcome.Served decide(Query query) {
    if (query.clock() != null || !query.given().isEmpty() || !query.questions().isEmpty()) {
      throw SubjectException.about(
          "url", "a service is sent the state alone; leave out \"ask\", \"clock\" and \"given\"");
    }
    // Not from the seed: a store that outlives the build must not have seen it before.
    lastId = UUID.randomUUID().toString();
    return ReplyBodies.read(client.post(query.state(), lastId));
  }

  /** Returns the id that the latest request carried. */
  String lastId() {
    return lastId;
  }

  boolean isSilent() {
    return client.hasGivenUp();
  }

  @Override
  public SubjectSchema describe() {
    return SubjectSchema.UNKNOWN;
  }
}
