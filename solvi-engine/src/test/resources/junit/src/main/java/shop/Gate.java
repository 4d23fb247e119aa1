package shop;

public class Gate {
  public static int rounds(int step) {
    int rounds = 0;
    for (long left = 10; left > 0; left -= step) {
      rounds++;
    }
    return rounds;
  }
}
