package defects;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;

class ApprovalTest {
  // can pass; inputs: 1500.00
  @Test
  void largeSumsNeedAManager() {
    assertThat(Approval.needsManager(new BigDecimal("1500.00"))).as("over %d", 1000).isTrue();
  }
}
