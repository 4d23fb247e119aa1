package dev.solvi.bench.orders;

/** The order review as a plain method, which knows nothing of catalogs. */
public class OrderDesk {
  /** What a recorder and a diff call the method. */
  public static final String REVIEW = OrderDesk.class.getName() + "#review";

  public DirectReview.Answers review(Order order) {
    return DirectReview.of(order);
  }
}
