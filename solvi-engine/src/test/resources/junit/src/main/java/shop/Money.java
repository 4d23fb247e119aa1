package shop;

public record Money(int cents) {
  public Money twice() {
    return new Money(2 * cents);
  }

  public static Money of(int cents) {
    return new Money(cents);
  }

  public boolean sameAs(Money other) {
    return cents == other.cents;
  }

  public boolean hasCents(int wanted) {
    return cents == wanted;
  }
}
