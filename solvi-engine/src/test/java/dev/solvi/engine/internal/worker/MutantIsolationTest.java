package dev.solvi.engine.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Mutants share a copy of the project only where each gets the verdict that it would get alone. */
@Tag("current-jackson")
class MutantIsolationTest extends MutationFixture {
  private static final String COPIES = "shop.copies";

  @AfterEach
  void forget() {
    System.clearProperty(COPIES);
    System.getProperties().keySet().removeIf(key -> key instanceof Class);
  }

  @Test
  void mutantsOfMethodsAndConstantsNeedNoSetUpOfTheirOwn() throws IOException {
    compile(
        """
        public class Rules {
          enum Tier { GOLD(8), TIN(2); final int off; Tier(int off) { this.off = off; } }
          interface Fees { default long fee(long n, double by) { return (long) (n * by) + 3; } }
          public static class Order { public int n; public Tier tier; }
          static class Limits { static final int[] BANDS = {10, 20}; static final Long CAP = 90L; }
          static class Inherited extends Limits {}
          static final java.util.logging.Logger LOG = java.util.logging.Logger.getLogger("shop");
          final Object counted = new Counted();
          final Fees fees = new Fees() {};
          @interface Generated {}
          @Generated static class Counted {
            Counted() { System.setProperty("shop.copies", System.getProperty("shop.copies", "") + "|"); }
          }
          synchronized long decide(Order order) {
            boolean middle = order.n >= Inherited.BANDS[0] && order.n < Limits.BANDS[1];
            return Math.min(Limits.CAP, fees.fee(order.n, middle ? 2 : 5) - order.tier.off);
          }
        }
        """);
    cases("'n': 10, 'tier': 'gold' -> 15", "'n': 21, 'tier': 'tin' -> 90");

    mutate();

    assertThat(mutants("change", "killed")).contains("10 -> 11", "90 -> 91", "8 -> 9", "3 -> 4");
    assertThat(mutants("change", "survived")).contains("20 -> 21", "2 -> 3");
    // As written, with marks, for all mutants, and afterwards.
    assertThat(System.getProperty(COPIES)).hasSize(4);
  }

  @Test
  void aCatalogsMutantsShareACopyTooAndItOutlastsHangsAndExits() throws IOException {
    compile(
        """
        @Catalog public class Rules {
          @interface Generated {}
          @Generated public Rules() { System.setProperty("shop.copies", System.getProperty("shop.copies", "") + "|"); }
          @Rule int sum(int n) {
            if (n == 9) { System.exit(3); }
            int sum = 0;
            while (n != 0) { sum += n--; }
            return sum > 50 ? 50 : sum;
          }
        }
        """);
    write("cases.json", "[{'state': {'n': 3}, 'expected': {'sum': 6}}]");

    mutate();

    assertThat(mutants("change", "timeout")).contains("n != 0 -> true");
    assertThat(mutants("change", "killed")).contains("n == 9 -> true");
    assertThat(mutants("change", "survived")).contains("sum > 50 -> false");
    assertThat(System.getProperty(COPIES)).hasSize(4);
  }

  @Test
  void aConstantIsComputedFromTheStateOfItsOwnTime() throws IOException {
    compile(
        """
        public class Rules {
          static final List<String> SEEN = new ArrayList<>();
          static final Integer LIMIT = SEEN.size() * 100 + 5;
          static { SEEN.add("later"); }
          static boolean decide(int n) { return n > LIMIT; }
        }
        """);
    cases("'n': 50 -> true");
    mutate();
    assertThat(mutants("change", "survived")).contains("5 -> 6", "100 -> 101");
  }

  @Test
  void whatAMutantLeavesBehindDoesNotReachTheNext() throws IOException {
    compile(
        """
        public class Rules {
          static class Plain { static int count; }
          enum Mode { ONLY; int count; }
          static final int[] ARRAY = {0};
          static final Map<String, List<Integer>> NESTED = Map.of("k", new ArrayList<>());
          int own;
          int decide(int n) {
            int left = Plain.count + Mode.ONLY.count + ARRAY[0] + NESTED.get("k").size() + own;
            if (left > 0 && n == 2) { return -1; }
            if (n == 11) { Plain.count++; }
            if (n == 21) { Mode.ONLY.count++; }
            if (n == 31) { ARRAY[0]++; }
            if (n == 41) { NESTED.get("k").add(n); }
            if (n == 51) { own++; }
            return n;
          }
        }
        """);
    cases("'n': 2 -> 2");

    mutate();

    assertThat(mutants("change", "survived"))
        .contains("n == 11 -> true", "n == 21 -> true", "n == 31 -> true", "n == 41 -> true")
        .contains("n == 51 -> true");
    assertThat(mutants("change", "killed")).noneMatch(change -> change.matches("n == \\d1.*"));
  }

  @Test
  void stateThatCannotBeSeenIntoGivesEachMutantItsOwnCopy() throws IOException {
    compile(
        """
        public class Rules {
          static final StringBuilder LEFT = new StringBuilder();
          static int decide(int n) {
            int left = LEFT.length();
            if (n == 11) { LEFT.append(n); }
            return n + left;
          }
        }
        """);
    cases("'n': 2 -> 2");
    mutate();
    assertThat(mutants("change", "killed")).containsExactly("return n + left -> return 0");
  }

  @Test
  void aMutantMeetsACacheEmpty() throws IOException {
    compile(
        """
        public class Rules {
          Integer limit;
          boolean decide(int score) {
            if (limit == null) { limit = 680; }
            return score >= limit;
          }
        }
        """);
    cases("'score': 680 -> true", "'score': 679 -> false");
    mutate();
    assertThat(mutants("change", "killed")).contains("limit == null -> false", "680 -> 681");
  }

  @Test
  void aConstantReachesThoseThatAreComputedFromIt() throws IOException {
    compile(
        """
        public class Rules {
          enum Tier {
            GOLD(40); final int code; Tier(int code) { this.code = code; }
            static final Map<Integer, Tier> BY_CODE = Map.of(GOLD.code, GOLD);
          }
          static final Integer BASE = 7;
          static final Integer TWICE = BASE + BASE;
          static final Integer FIRST, SECOND;
          static { FIRST = SECOND = 60; }
          static int decide(int n) {
            return BASE > 0 && SECOND > 0 && Tier.BY_CODE.containsKey(n) && Tier.GOLD.code > 0 ? TWICE + FIRST : 0;
          }
        }
        """);
    cases("'n': 40 -> 74");
    mutate();
    assertThat(mutants("change", "killed")).contains("7 -> 8", "40 -> 41", "60 -> 61");
  }

  @Test
  void whatAClassComputesUnderAMutantIsNotKept() throws IOException {
    compile(
        """
        public class Rules {
          static final Integer BASE = 30;
          static class Late { static final Integer LIMIT = BASE; }
          static int decide(int n) {
            if (n != BASE) { return Late.LIMIT == 30 ? 0 : 1; }
            return n == 77 ? Late.LIMIT : 30;
          }
        }
        """);
    cases("'n': 30 -> 30");
    mutate();
    // This one comes later, and would read the limit that the changed base has left.
    assertThat(mutants("change", "killed")).contains("30 -> 31");
    assertThat(mutants("change", "survived")).contains("n == 77 -> true");
  }

  @Test
  void aValueThatALibraryHasKeptIsMutatedToo() throws IOException {
    compile(
        """
        public class Rules {
          @interface Generated {}
          @Generated static class Library {
            static int kept(java.util.function.IntSupplier first) {
              return (Integer) System.getProperties().computeIfAbsent(Library.class, key -> first.getAsInt());
            }
          }
          static int rate() { return 30; }
          static int decide(int n) { return rate() > 0 ? Library.kept(Rules::rate) : 0; }
        }
        """);
    cases("'n': 1 -> 30");
    mutate();
    assertThat(mutants("change", "killed")).contains("30 -> 31");
  }

  @Test
  void aKillThatRestsOnAnotherMutantsHiddenTraceDoesNotCount() throws IOException {
    compile(
        """
        public class Rules {
          @interface Generated {}
          @Generated static class Library {
            static void note() { System.getProperties().put(Library.class, ""); }
            static int notes() { return System.getProperties().containsKey(Library.class) ? 1 : 0; }
          }
          static int decide(int n) {
            int left = Library.notes();
            if (n == 11) { Library.note(); }
            return n > 50 ? 0 : n + left;
          }
        }
        """);
    cases("'n': 2 -> 2");
    mutate();
    assertThat(mutants("change", "survived")).contains("n == 11 -> true", "n > 50 -> false");
  }

  @Test
  void anInitialiserIsReachedOnlyByTheSubjectsThatNeedIt() throws IOException {
    compile(
        """
        public class Rules {
          static class Fees { static final Integer FEE = 7; static int decide(int n) { return FEE; } }
          static int decide(int n) { return n; }
        }
        """);
    cases("'n': 1 -> 1", "'n': 2 -> 2");
    write(
        "fees.cases.json",
        "{'method': 'shop.Rules.Fees#decide', 'cases': [{'state': {'n': 1}, 'expected': {'decide': 7}}]}");
    targets = List.of("Fees");
    mutate().passes();
    assertThat(mutants("change")).contains("7 -> 8");
    assertThat(mutants("reachedBy")).containsOnly("1");
  }

  @Test
  void aSubjectThatDisturbsAnotherIsRefused() throws IOException {
    compile(
        """
        public class Rules {
          static int seen;
          static int decide(int n) { return seen; }
          static int note(int n) { return seen = n; }
        }
        """);
    cases("'n': 1 -> 0");
    write(
        "note.cases.json",
        "{'method': 'shop.Rules#note', 'cases': [{'state': {'n': 4}, 'expected': {'note': 4}}]}");
    mutate().breaks("cases.json:2 'case 1' passes, but not when the cases run in reverse");
  }
}
