package defects;

/** Defect: a locked administrator gets in. */
public final class Access {
  public static boolean allows(boolean admin, boolean locked) {
    return admin || !locked;
  }
}
