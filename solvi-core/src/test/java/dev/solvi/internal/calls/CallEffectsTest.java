package dev.solvi.internal.calls;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CallEffectsTest {
  interface Reads {
    int findByUserAndOrder();

    int getNameAndAddress();

    int creditScore();

    int bonusFor();

    int interestRateFor();

    int rate();

    int balanceOf();

    int stockLevel();
  }

  interface MayWrite {
    int openAccountFor();

    int adjustScore();

    int checkBalanceAndDebit();

    int findByIdAndDelete();

    int findOrCreate();

    int getNextNumber();

    int reportFraud();

    int rateDriver();

    int checkOut();
  }

  interface ConsentLog {
    void add();

    void debug();
  }

  interface UsageMeter {
    void increment();
  }

  interface RequestLogger {
    void write(Supplier<String> message);

    void inSpan(Consumer<String> work);
  }

  private static Map<CallEffect, Set<String>> effectsIn(Class<?> type) {
    var collaborator = new Collaborator("it", type);
    return Stream.of(type.getMethods())
        .collect(
            groupingBy(
                method -> collaborator.method(method).effect(), mapping(Method::getName, toSet())));
  }

  @Test
  void onlyANameThatCannotBeAnActionIsARead() {
    assertThat(effectsIn(Reads.class)).containsOnlyKeys(CallEffect.READ);
    assertThat(effectsIn(MayWrite.class))
        .containsOnlyKeys(CallEffect.READ_AND_WRITE, CallEffect.UNCLEAR);
  }

  @Test
  void aLogOrAMeterThatMayKeepRecordsIsWrittenTo() {
    assertThat(effectsIn(ConsentLog.class))
        .isEqualTo(Map.of(CallEffect.WRITE, Set.of("add"), CallEffect.NONE, Set.of("debug")));
    assertThat(effectsIn(UsageMeter.class)).containsOnlyKeys(CallEffect.WRITE);
    assertThat(effectsIn(RequestLogger.class))
        .isEqualTo(Map.of(CallEffect.WRITE, Set.of("inSpan"), CallEffect.NONE, Set.of("write")));
  }
}
