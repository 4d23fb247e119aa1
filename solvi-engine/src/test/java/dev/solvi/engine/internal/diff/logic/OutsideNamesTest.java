package dev.solvi.engine.internal.diff.logic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

class OutsideNamesTest {
  @ParameterizedTest
  @CsvSource({
    "LOANS_MAXSHARE, true",
    "LOANS_MAX_SHARE, true",
    "RATE_DE, true",
    "FEE_CAP, true",
    "CARDLIMITS_DAILY, true",
    "FEE_CAPS, false",
    "USER, false"
  })
  void aVariableCountsHoweverTheCodeSpellsOrComputesItsName(String name, boolean counts) {
    var type = new ClassNode();
    type.visitAnnotation("Lorg/springframework/boot/ConfigurationProperties;", true)
        .visit("prefix", "card-limits");
    List.of("RATE_%s", "FEE_CAP", "USER")
        .forEach(type.visitMethod(Opcodes.ACC_STATIC, "of", "()V", null, null)::visitLdcInsn);
    var names = new OutsideNames();

    names.addClass(type, "");
    names.addResource("application.yml", "share: ${loans.max-share}");

    assertThat(names.hasVariable(name)).isEqualTo(counts);
  }
}
