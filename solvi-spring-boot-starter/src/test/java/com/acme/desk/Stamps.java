package com.acme.desk;

import java.util.List;
import org.springframework.stereotype.Component;

/** A plain bean, with no proxy but solvi's. */
@Component
public class Stamps {
  /** A bean that can have no proxy. */
  @Component
  public static final class Sealed {
    public int price() {
      return 1;
    }
  }

  /** No bean. */
  public static class Loose {
    public int price() {
      return 1;
    }
  }

  public final List<Integer> sizes = List.of(1, 2);

  public int price(int grams) throws Throwable {
    if (grams < 0) {
      throw new Throwable("no exception");
    }
    return grams * 2;
  }
}
