package defects;

/** Defect: capitals are not known. */
public final class Vowels {
  public static boolean isVowel(char letter) {
    return "aeiou".indexOf(letter) >= 0;
  }
}
