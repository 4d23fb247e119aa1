package defects;

import static org.junit.Assert.assertArrayEquals;

import org.junit.Test;

public class BubbleTest {
  // can pass; inputs: [3,2,1]
  @Test
  public void sortsInPlace() {
    int[] items = new int[] {3, 2, 1};
    Bubble.sort(items);
    assertArrayEquals(new int[] {1, 2, 3}, items);
  }
}
