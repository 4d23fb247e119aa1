package dev.solvi.hardening;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.engine.internal.source.BaselineLocation;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.bind.Types;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;

/** Reads the files of a baseline to their end, as a diff of a subject with times in it does. */
final class AllDecisions {
  private static final SubjectSchema SCHEMA =
      new SubjectSchema() {
        @Override
        public Map<String, JavaType> inputs() {
          return Map.of("kg", Types.of(int.class), "at", Types.of(Instant.class));
        }

        @Override
        public Map<String, JavaType> questions() {
          return Map.of("due", Types.of(LocalDate.class));
        }
      };

  private AllDecisions() {}

  static void read(SourceSpec spec, boolean needsAnswers) throws IOException {
    try {
      var location = new BaselineLocation(spec, "name a file", column -> false);
      if (location.kind().isStore()) {
        return;
      }
      try (Baseline baseline = location.openFiles("any", SCHEMA, needsAnswers)) {
        for (Baseline.Item item = baseline.next(); item != null; item = baseline.next()) {
          parse(item);
        }
        assertThat(baseline.reading().whyEmpty()).doesNotContain("\n");
      }
    } catch (GoalException e) {
      Samples.assertClear(e);
    }
  }

  private static void parse(Baseline.Item item) {
    try {
      assertThat(item.reader().get().query().state().isObject()).isTrue();
    } catch (RowException e) {
      Samples.assertClear(e);
    }
  }
}
