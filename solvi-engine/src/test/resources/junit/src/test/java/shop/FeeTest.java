package shop;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FeeTest {
  private static final int AMOUNT = 60;

  @Test
  void isFreeFromAHundred() {
    assertEquals(0, Till.fee(100));
  }

  @Test
  void isChargedBelow() {
    assertEquals(5, Till.fee(20));
  }

  @Test
  void isNeverSeven() {
    assertEquals(7, Till.fee(30));
  }

  @Test
  void takesAConstant() {
    assertEquals(0, Till.fee(AMOUNT));
  }

  @ParameterizedTest
  @ValueSource(ints = {500, 99, 98})
  void rows(int amount) {
    assertEquals(0, Till.fee(amount));
  }

  @TestFactory
  Stream<DynamicTest> made() {
    return Stream.of(DynamicTest.dynamicTest("free", () -> assertEquals(0, Till.fee(90))));
  }

  @Disabled
  @Test
  void isOff() {}
}

class TrapsTest {
  @Test
  void loops() {
    for (int amount : List.of(4)) {
      assertEquals(1, Till.twice(amount));
    }
  }

  @Test
  void assumes() {
    int amount = 4;
    assumeTrue(amount < 10);
    assertEquals(0, Till.fee(amount));
  }

  @Test
  void remembers() {
    assertTrue(Till.sell(36));
  }

  @Test
  void leavesAProperty() {
    assertEquals(null, System.setProperty("shop.open", "yes"));
    assertEquals(0, Till.fee(100));
  }

  @Test
  void dependsOnMore() throws IOException {
    Path classes = Path.of(URI.create(getClass().getResource("Till.class").toString())).getParent();
    Path runs = Files.writeString(classes.resolve("runs"), "x", CREATE, APPEND);
    assertTrue(Files.size(runs) > 2);
  }
}
