package dev.solvi.spring.internal.recording;

import dev.solvi.spring.internal.beans.SolviProperties;
import dev.solvi.spring.internal.beans.SolviSetupException;
import dev.solvi.store.DecisionStore;
import dev.solvi.store.Pseudonyms;
import dev.solvi.store.Recorder;
import dev.solvi.store.StoreBuffer;
import dev.solvi.store.StoreException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/** Makes the store and the recorder that the properties describe. */
final class Recorders {
  static final Log LOG = LogFactory.getLog("dev.solvi.spring");

  private static final long QUIET_TIME = TimeUnit.SECONDS.toNanos(10);

  private Recorders() {}

  static DecisionStore open(SolviProperties properties) {
    String folder = properties.buffer();
    StoreBuffer standard = StoreBuffer.standard();
    try {
      return DecisionStore.openInBackground(
          resolved("solvi.store", properties.store()),
          folder == null ? standard : standard.in(Path.of(resolved("solvi.buffer", folder))));
    } catch (StoreException e) {
      throw new SolviSetupException("solvi.store cannot be used: " + e.getMessage());
    }
  }

  static Recorder inBackground(DecisionStore store, SolviProperties properties) {
    Recorder recorder = Recorder.background(store, logOfLosses());
    if (!ClassUtils.isPresent(
        "org.springframework.web.context.request.RequestContextHolder",
        Recorders.class.getClassLoader())) {
      return recorder;
    }
    return properties.trustEvaluations()
        ? recorder.taggingEvaluations(EvaluationHeader::ofThisRequest)
        : recorder.taggingRequestIds(EvaluationHeader::ofThisRequest);
  }

  /** Adds the sampling, the hidden fields and the tags, also to the application's own recorder. */
  static Recorder configured(Recorder recorder, SolviProperties properties) {
    if (!(properties.sample() >= 0 && properties.sample() <= 1)) {
      throw new SolviSetupException("solvi.sample must be a share from 0 to 1, such as 0.05");
    }
    Recorder result = recorder.tagged(properties.tags().toArray(String[]::new));
    if (properties.sample() < 1) {
      result = result.sampling(properties.sample());
    }
    if (!properties.without().isEmpty()) {
      result = result.without(properties.without().toArray(String[]::new));
    }
    return properties.pseudonymize().isEmpty()
        ? result
        : result.pseudonymizing(
            pseudonyms(properties), properties.pseudonymize().toArray(String[]::new));
  }

  private static Pseudonyms pseudonyms(SolviProperties properties) {
    try {
      return Pseudonyms.keyed(resolved("solvi.pseudonym-key", properties.pseudonymKey()));
    } catch (IllegalArgumentException e) {
      throw new SolviSetupException("solvi.pseudonym-key is too short: " + e.getMessage());
    }
  }

  /** Spring Boot leaves a placeholder that is not set as it is, which would be a known key. */
  private static String resolved(String name, @Nullable String value) {
    if (value == null || value.matches("(?s).*\\$\\{[\\w.-]+}.*")) {
      throw new SolviSetupException(
          name + (value == null ? " must be set" : " names a variable that is not set"));
    }
    return value;
  }

  /** Logs the first loss at once, and further ones every ten seconds. */
  private static Consumer<StoreException> logOfLosses() {
    var next = new AtomicLong(System.nanoTime());
    var losses = new AtomicLong();
    return failure -> {
      long count = losses.incrementAndGet();
      long due = next.get();
      long now = System.nanoTime();
      if (now - due >= 0 && next.compareAndSet(due, now + QUIET_TIME)) {
        LOG.warn("A decision was not recorded (" + count + " so far)", failure);
      }
    };
  }
}
