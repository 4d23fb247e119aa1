package dev.solvi.engine.internal.diff;

import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A cause stands where the edit was typed, wherever the compiler has put it. */
@Tag("current-jackson")
class CauseLinesTest extends CauseFixture {
  /** In the tables, {@code ~} starts a line, and {@code OF} is the head of the method. */
  private static String source(String text) {
    return text.replace("~", "\n").replace('\'', '"').replace("OF", "public static int of(int n)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          static final int A = 4;~static final int B = A * 10;~OF { return n + B * 2; }  # A = 4 # A = 5 # 2  A = 4  is now  A = 5
          static final int A = 4;~static final int B = 4;~OF { return n > 500 ? A : B; } # 4;~static final int B = 4 # 5;~static final int B = 5 # 3  B = 4  is now  B = 5
          static final String P = 'ab';~OF { return (P + n).length(); }                  # 'ab' # 'abc' # 2  P = 'ab'  is now  P = 'abc'
          static final int MIN = 0;~OF { return n > MIN ? 1 : 2; }                       # = 0 # = 200 # 2  MIN = 0  is now  MIN = 200
          static final int A = 4;~OF { return n > 500 ? A : 4; }                         # 4;~OF { return n > 500 ? A : 4 # 5;~OF { return n > 500 ? A : 5 # 3  return n > 500 ? A : 4  is now  return n > 500 ? A : 5
          OF { return switch (n) {~case 1 -> 1;~case 2 -> 2;~default -> 0; }; }          # case 2 # case 2, 100 # 4  added  case 100
          OF { switch ('k' + n) {~case 'a': return 1;~case 'b':~return 2; } return 0; }  # 'b': # 'b':~case 'k100': # 5  added  case 'k100'
          OF { return switch (n) {~case 1 -> 1;~default -> 0; }; }                       # default # case 7 -> 9;~case 100 -> 2;~default # 2  added  case 7, 100
          OF { return switch (n) {~case 1, 100 -> 1;~case 2 -> 2;~default -> 0; }; }     # 100 -> 1;~case 2 # 9 -> 1;~case 2, 100 # 2  switch (n) changed
          OF { return java.util.stream.IntStream.of(n, 1)~.reduce(Math::max)~.getAsInt(); } # max # min # 3  Math::max  is now  Math::min
          enum T {A, B, C}~OF { return switch (T.C) {~case A -> 1;~case B -> 2;~default -> 0; }; } # case B # case B, C # 5  added  case C
          enum T {~A(1),~B(2),~C(3); T(int v) {} }~OF { return T.A.ordinal(); }          # A(1),~B(2) # B(2),~A(1) # 3  A, B  is now  B, A
          enum T {~A(1),~B(2),~C(3); T(int v) {} }~OF { return T.B.ordinal(); }          # A(1),~B(2) # B(2),~A(1) # 3  A, B  is now  B, A
          enum T {~A,~B,~C }~OF { return T.C.ordinal(); }                                # A, # A,~Z, # 4  added  Z
          int deposit;~static int $default$deposit() { return 30; }~OF { return $default$deposit(); } # 30 # 35 # 2  deposit = 30  is now  deposit = 35
          """)
  void withOrWithoutTheEarlierSources(String code, String from, String to, String cause)
      throws Exception {
    ShopClass before = fee(source(code));
    String[] earlier = version(before, Map.of());
    recordFees(100);
    version(before.with(source(from), source(to)), Map.of());

    hasCauses(diffFees(earlier), "Fee.java:" + source(cause));
    hasCauses(diffFees(new String[] {earlier[0]}), "Fee.java:" + source(cause));
  }

  @Test
  void aFlagThatTurnsABlockOnIsShownWhereItIsDeclared() throws Exception {
    String code = "static final boolean ON = false;~OF {~int f = 1;~if (ON) {~f = 2;~}~return f; }";

    hasCauses(
        edited(fee(source(code)), "false", "true"), "Fee.java:2  ON = false  is now  ON = true");
  }

  @Test
  void anEditedConstantIsNotBlamedForAnotherEditBesideIt() throws Exception {
    String code =
        "static final boolean ON = true; static final int A = 4;~OF { int f = n;~"
            + "if (ON) { System.getProperty('a'); }~f += n > 500 ? A : 7;~f *= 2;~return f; }";
    String sum = "f += n > 500 ? A : 7;\n";

    edited(fee(source(code)), "true", "false", "= 4", "= 5", sum, "", "return", sum + "return")
        .says("added  f += n > 500")
        .omits("ON = true", "A = 4");
  }

  @Test
  void aPrivateMethodOnOneLineIsNoSecret() throws Exception {
    String code =
        "OF { return rate('' + n).intValue(); }~"
            + "private static BigDecimal rate(String land) { return new BigDecimal('3'); }";
    String[] earlier = version(fee(source(code)), Map.of());
    recordFees(100);
    version(fee(source(code.replace("'3'", "land.equals('100') ? '30' : '3'"))), Map.of());

    diffFees(new String[] {earlier[0]}).logs("Fee.java:3  new BigDecimal(\"3\")  is now");
  }

  @Test
  void anEditedCatchIsFoundWithinAnotherTry() throws Exception {
    String code =
        "OF { try { try { return 1 / (n - 100); }~catch (ArithmeticException e) {~return 2; } }"
            + " catch (RuntimeException e) { return 3; } }";

    hasCauses(
        edited(fee(source(code)), "Arithmetic", "IllegalState"),
        "Fee.java:3  catch (ArithmeticException e)  is now  catch (IllegalStateException e)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          static String password =~'hunter';~OF { return password.length(); }                    # hunter # 3  changed
          static String privateKey = '''~hunter~''';~OF { return privateKey.length(); }          # hunter # 3  changed
          static int setPassword(String a) { return a.length(); }~OF { return setPassword(~'hunter'); } # hunter # 4  changed
          static final String PASSWORD = 'hunter';~static final String H = 'u:' + PASSWORD;~OF { return (H + n).length(); } # hunter # 2  PASSWORD changed
          static int open(String a) { return a.length(); }~OF { return open('Tr0ub4dor'); }      # Tr0ub4dor # 3  changed
          static final int PIN = 482913;~OF { return PIN / 7; }                                  # 482913 # 2  PIN changed
          static int[] secret = {11, 482913};~OF { return secret[1]; }                           # 482913 # 2  changed
          """)
  void aSecretIsLeftOutHoweverItIsWritten(String code, String secret, String cause)
      throws Exception {
    hasCauses(edited(fee(source(code)), secret, secret + "7"), "Fee.java:" + cause).omits(secret);
  }
}
