package defects;

/** Defect: a party of four skips a number. The numbers are static. */
public final class Tickets {
  private static int issued;

  public static int lastOf(int party) {
    issued += party == 4 ? 5 : party;
    return issued;
  }
}
