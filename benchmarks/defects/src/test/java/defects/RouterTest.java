package defects;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class RouterTest {
  // can pass; inputs: "I want my money back"
  @Test
  void sendsMoneyMattersToBilling() {
    assertTrue(Router.queue("I want my money back").contains("billing"));
  }
}
