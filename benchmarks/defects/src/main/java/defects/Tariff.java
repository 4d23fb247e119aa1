package defects;

/** Defect: silver gets no rebate. */
public final class Tariff {
  /** The steps of loyalty. */
  public enum Tier {
    BRONZE,
    SILVER,
    GOLD
  }

  public static int rebate(Tier tier) {
    return switch (tier) {
      case GOLD -> 10;
      case BRONZE, SILVER -> 0;
    };
  }
}
