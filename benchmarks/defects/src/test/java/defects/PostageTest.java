package defects;

import static org.junit.Assert.assertEquals;

import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

@RunWith(Parameterized.class)
public class PostageTest {
  private final int grams;
  private final int cents;

  public PostageTest(int grams, int cents) {
    this.grams = grams;
    this.cents = cents;
  }

  @Parameterized.Parameters(name = "{index}: {0} g")
  public static Object[][] rows() {
    return new Object[][] {{500, 490}, {2500, 990}};
  }

  // can pass; inputs: 2500
  @Test
  public void followsTheWeight() {
    assertEquals(cents, Postage.cents(grams));
  }
}
