package defects;

/** Defect: capitals count. */
public final class Palindrome {
  public static boolean is(String word) {
    return new StringBuilder(word).reverse().toString().equals(word);
  }
}
