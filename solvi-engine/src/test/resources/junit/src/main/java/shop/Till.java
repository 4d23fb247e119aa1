package shop;

import java.util.ArrayList;
import java.util.List;

public class Till {
  public enum Size {
    SMALL,
    LARGE
  }

  private static final List<Integer> SOLD = new ArrayList<>();
  private int total;

  public static int twice(int amount) {
    return 2 * amount;
  }

  public static List<Integer> upTo(int last) {
    List<Integer> all = new ArrayList<>();
    for (int i = 1; i <= last; i++) {
      all.add(i);
    }
    return all;
  }

  public static String label(Object... parts) {
    return "label";
  }

  public static int fee(int amount) {
    if (amount > 100) {
      return 0;
    }
    return 5;
  }

  public static boolean sell(int count) {
    SOLD.add(count);
    return SOLD.size() == 1 && count == 37;
  }

  public void add(int amount) {
    total += amount;
  }

  public int total() {
    return total;
  }

  public static Money price(int amount) {
    return new Money(amount + fee(amount));
  }

  public static List<Integer> fees(List<Integer> amounts) {
    return amounts.stream().map(Till::fee).toList();
  }
}
