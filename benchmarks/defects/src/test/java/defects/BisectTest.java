package defects;

import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class BisectTest {
  // can pass; inputs: [2,4,6,8], 8
  @Test(timeout = 2000)
  public void findsTheKey() {
    assertTrue(Bisect.find(new int[] {2, 4, 6, 8}, 8) >= 0);
  }
}
