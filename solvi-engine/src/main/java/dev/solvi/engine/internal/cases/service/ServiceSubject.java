package dev.solvi.engine.internal.cases.service;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.DecisionSystem;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.subject.InputType;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.SubjectException;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A running service as a subject. Nothing is known of it but what it replies. Not thread-safe. */
final class ServiceSubject implements Subject {
  private final ServiceClient client;
  private String lastId = "";

  ServiceSubject(ServiceClient client) {
    this.client = client;
  }

  @Override
  public Outcome.Served ask(Query query) {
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
  public Optional<DecisionSystem> system() {
    return Optional.empty();
  }

  @Override
  public <T> T at(@Nullable ZonedDateTime now, Supplier<T> work) {
    return work.get();
  }

  @Override
  public InputType inputs(Query query) {
    return InputType.UNKNOWN;
  }

  @Override
  public Set<String> literals() {
    return Set.of();
  }

  @Override
  public List<String> nearMisses(JsonNode state) {
    return List.of();
  }

  @Override
  public boolean abstainsByName(String question) {
    return false;
  }

  @Override
  public List<String> warnings() {
    return List.of();
  }
}
