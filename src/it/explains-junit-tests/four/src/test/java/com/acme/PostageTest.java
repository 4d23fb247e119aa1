package com.acme;

import static org.hamcrest.CoreMatchers.is;
import static org.hamcrest.MatcherAssert.assertThat;

import org.junit.Test;

public class PostageTest {
  @Test(timeout = 60_000)
  public void isDearerFromTwoKilos() {
    assertThat(Postage.cents(2000), is(990));
  }
}
