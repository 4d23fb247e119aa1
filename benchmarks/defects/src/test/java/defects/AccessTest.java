package defects;

import static org.junit.Assert.assertFalse;

import org.junit.Test;

public class AccessTest {
  // can pass; inputs: true, true
  @Test
  public void keepsLockedAccountsOut() {
    assertFalse("locked", Access.allows(true, true));
  }
}
