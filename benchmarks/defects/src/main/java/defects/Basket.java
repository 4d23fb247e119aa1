package defects;

/** Defect: the rebate needs thirty items, not three. */
public final class Basket {
  private int items;
  private int cents;

  public void add(int count, int each) {
    items += count;
    cents += count * each;
  }

  public int rebate() {
    return items >= 30 && cents > 0 ? 10 : 0;
  }
}
