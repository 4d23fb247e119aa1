package defects;

/** Defect: the default is a tenth of what it should be. */
public final class Settings {
  public int retries() {
    return 3;
  }

  public int seconds() {
    return retries();
  }
}
