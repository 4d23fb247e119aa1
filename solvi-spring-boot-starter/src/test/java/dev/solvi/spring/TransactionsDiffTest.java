package dev.solvi.spring;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.acme.hotel.FrontDesk;
import com.acme.hotel.HotelApplication;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.internal.bind.WriteCondition;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.context.ConfigurableApplicationContext;

/** Edits in which the code makes the same writes, but in another transaction or order. */
class TransactionsDiffTest {
  private static final String CONFIGURATION =
      Stream.of(FrontDesk.class.getDeclaredMethods())
          .map(method -> "com.acme.hotel.FrontDesk#" + method.getName())
          .collect(joining(",", "solvi.record=", "\nsolvi.watch=com.acme.hotel.Rooms\n"));

  @TempDir static Path folder;
  private static ServiceModule module;

  @BeforeAll
  static void production() throws Exception {
    module = new ServiceModule(folder, HotelApplication.class);
    module.write("application.properties", CONFIGURATION);
    try (ConfigurableApplicationContext service = module.start("solvi.store=" + module.store())) {
      for (Method method : FrontDesk.class.getDeclaredMethods()) {
        try {
          method.invoke(service.getBean(FrontDesk.class), 7);
        } catch (InvocationTargetException e) {
          assertThat(e).hasCauseInstanceOf(IOException.class);
        }
      }
    }
  }

  @Test
  void theRecordedCodeIsTheSame() throws IOException {
    module.write("application.properties", CONFIGURATION);

    assertThat(FinishedGoal.diff(module).console()).contains("20 same, 0 changed");
  }

  @Test
  void eachEditThatChangesWhatIsSavedShowsAndNoOther() throws IOException {
    module.write("application.properties", CONFIGURATION + "edited=true");

    FinishedGoal diff = FinishedGoal.diff(module);

    assertThat(diff.result().verdict()).isEqualTo(GoalResult.Verdict.FAILED);
    assertThat(diff.groups())
        .as(diff.console())
        .containsExactlyInAnyOrder(
            "1 readOnly (writes).(transaction)",
            "1 dropped (writes).(transaction)",
            "1 added (writes).(transaction)",
            "1 isolated (writes).(transaction)",
            "1 dirty (writes).(transaction)",
            "1 dirtyReadOnly (writes).(transaction)",
            "1 lazy (writes).(transaction)",
            "1 committed (writes).(transaction)",
            "1 rolledBack (writes).(transaction)",
            "1 joined (writes).(transaction)",
            "1 split (writes).(transaction)",
            "1 leftOutside (writes).(transaction)",
            "1 changedTooLate (writes).(transaction)",
            "1 inATask (writes).(transaction)",
            "1 swapped (writes).(order).rooms.save");
    assertThat(diff.console())
        .contains("5 same, 15 changed")
        .contains(
            Stream.of(WriteCondition.values())
                .filter(each -> each != WriteCondition.OTHER_METHOD)
                .map(WriteCondition::text)
                .toList());
  }
}
