package defects;

/** The receivers for comparing those programs that have a state with their mended forms. */
public final class Setups {
  public static Account account() {
    return new Account(100);
  }

  public static Basket basket() {
    Basket basket = new Basket();
    basket.add(3, 250);
    return basket;
  }
}
