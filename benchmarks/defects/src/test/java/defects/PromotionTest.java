package defects;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.time.LocalDate;
import org.junit.Test;

public class PromotionTest {
  // can pass; inputs: "2026-07-14"
  @Test
  public void runsThroughTheSummer() {
    assertThat("in July", Promotion.percent(LocalDate.of(2026, 7, 14)), is(15));
  }
}
