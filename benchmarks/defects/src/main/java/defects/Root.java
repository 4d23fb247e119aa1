package defects;

/** Defect: it stops after two rounds. */
public final class Root {
  public static double of(double square) {
    double guess = square;
    for (int round = 0; round < 2; round++) {
      guess = (guess + square / guess) / 2;
    }
    return guess;
  }
}
