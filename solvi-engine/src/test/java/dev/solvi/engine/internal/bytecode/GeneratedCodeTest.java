package dev.solvi.engine.internal.bytecode;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

class GeneratedCodeTest {
  private static byte[] bytes;
  private static ClassNode type;

  @BeforeAll
  static void compile(@TempDir Path folder) throws IOException {
    bytes =
        CompiledClasses.of(
                folder,
                """
        static final List<String> NAMES = List.of("a");
        @interface Generated {}
        int rate;
        int getRate() { return rate; }
        void setRate(int rate) { this.rate = rate; }
        int doubled() { return rate * 2; }
        @Generated int marked() { return rate * 2; }
        @Override public String toString() { return "rate " + rate; }
        Runnable later() { return () -> rate++; }
        int plain(int n) { return n > 0 && n < 9 ? 1 : 2; }
        void asserts(int n) { assert n > 0; }
        void closes(Scanner in) { try (Scanner open = in) { rate++; } }
        int texts(String s) { switch (s) { case "Aa", "BB": return 1; case "c": return 2; default: return 3; } }
        int gaps(int n) { switch (n) { case 1: return 7; case 2: return 8; case 4: return 9; default: return 0; } }
        Object[] constants() { return new Object[] {-1, 100, 70_000, 1L, 2f, 1.0, "x"}; }
        """)
            .bytes();
    type = ClassTrees.read(bytes);
  }

  private static MethodNode method(String name) {
    return type.methods.stream()
        .filter(method -> method.name.equals(name))
        .findFirst()
        .orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({
    "doubled, true",
    "lambda$later$0, true",
    "<clinit>, true",
    "getRate, false",
    "setRate, false",
    "marked, false",
    "toString, false"
  })
  void accessorsAndGeneratedMethodsAreNotMutable(String name, boolean mutable) {
    assertThat(GeneratedCode.isMutable(type, method(name))).isEqualTo(mutable);
  }

  @ParameterizedTest
  @CsvSource({"plain, 2", "asserts, 1", "closes, 0", "texts, 0"})
  void onlyTheSourcesConditionsCountAsWritten(String name, int conditions) {
    assertThat(SourceBranches.in(bytes).get(name + method(name).desc).written())
        .hasSize(conditions);
  }

  @Test
  void aSwitchOnATextHasItsLabelsEvenIfTheirHashCodesCollide() {
    assertThat(SourceBranches.in(bytes).get("texts(Ljava/lang/String;)I").textLabels().values())
        .singleElement()
        .satisfies(labels -> assertThat(labels).containsExactlyInAnyOrder("Aa", "BB", "c"));
  }

  @Test
  void theGapsOfASwitchAreNoCases() {
    assertThat(
            Instructions.of(method("gaps")).stream()
                .flatMap(node -> Instructions.cases(node).keySet().stream()))
        .containsExactly(1, 2, 4);
  }

  @Test
  void constantsKeepTheirTypesInEveryEncoding() {
    assertThat(Instructions.of(method("constants")).stream().map(Instructions::constant))
        .containsSubsequence(-1, 100, 70_000, 1L, 2f, 1.0, "x");
  }

  @ParameterizedTest
  @CsvSource({
    "doubled, Rules.doubled",
    "lambda$later$0, Rules.later",
    "<init>, Rules.new",
    "<clinit>, Rules.static"
  })
  void aMethodIsLabelledAsInTheSource(String name, String label) {
    assertThat(ClassMember.of(type, method(name)).label()).isEqualTo(label);
  }
}
