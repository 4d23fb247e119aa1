package defects;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class OptionsTest {
  // can pass; inputs: "-v"
  @Test
  void hasAShortForm() {
    assertTrue(Options.isVerbose("-v"));
  }
}
