package shop;

public record Money(int cents) {
  public Money twice() {
    return new Money(2 * cents);
  }
}
