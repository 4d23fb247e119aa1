package defects;

/** Defect: the comma is missing, whatever the name. */
public final class Greeting {
  public static String to(String name) {
    return "Hello " + name;
  }
}
