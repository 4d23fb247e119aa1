package dev.solvi.engine.internal.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;

/**
 * Which recorded id each fresh one stands for, digit by digit, since code may keep only a part. No
 * fresh id stands for two recorded ones, and no two for one. Immutable.
 */
final class FreshIds {
  static final FreshIds UNPAIRED = new FreshIds(Map.of());

  /** Shorter parts would turn up by chance in texts that have nothing to do with an id. */
  private static final int SHORTEST = 6;

  private static final int DIGITS = 32;
  private static final int VERSION_DIGIT = 12;
  private static final char UNKNOWN = '?';

  /** A part of a fresh id in a text, and the pairing that holds once it is taken for that. */
  record Found(int start, int end, FreshIds pairs) {}

  /** A part of one spelling of an id, which starts at an index of it and at a place in a text. */
  private record Part(UUID id, String spelling, int index, int start, int end) {}

  private final Map<UUID, String> recordedDigits;

  private FreshIds(Map<UUID, String> recordedDigits) {
    this.recordedDigits = recordedDigits;
  }

  /**
   * Returns the ways to explain by an id that two texts differ at a place, the longest first.
   *
   * @param shift how much later than in the actual text that place is in the recorded one
   * @param earliest where in the actual text the id may start
   * @param isGiven whether a part of the recorded text came from outside the decision
   */
  List<Found> at(
      Iterable<UUID> made,
      String recorded,
      String actual,
      int place,
      int shift,
      int earliest,
      Predicate<String> isGiven) {
    var found = new ArrayList<Found>();
    if (place >= actual.length() || Character.digit(actual.charAt(place), 16) < 0) {
      return found;
    }
    for (UUID id : made) {
      for (String spelling : spellings(id)) {
        for (int index = spelling.indexOf(actual.charAt(place));
            index >= 0;
            index = spelling.indexOf(actual.charAt(place), index + 1)) {
          int offset = index - place;
          int start = place;
          int end = place;
          while (start > earliest && fits(recorded, shift, actual, start - 1, spelling, offset)) {
            start--;
          }
          while (fits(recorded, shift, actual, end, spelling, offset)) {
            end++;
          }
          if (end > place
              && end - start >= SHORTEST
              && !isGiven.test(recorded.substring(start + shift, end + shift))) {
            pair(new Part(id, spelling, start + offset, start, end), recorded, shift, found);
          }
        }
      }
    }
    found.sort((one, other) -> (other.end() - other.start()) - (one.end() - one.start()));
    return found;
  }

  private static List<String> spellings(UUID id) {
    String usual = id.toString();
    String bare = usual.replace("-", "");
    return List.of(usual, bare, usual.toUpperCase(Locale.ROOT), bare.toUpperCase(Locale.ROOT));
  }

  /** Whether the actual text has the id's character, and the recorded one such a character. */
  private static boolean fits(
      String recorded, int shift, String actual, int place, String spelling, int offset) {
    int index = place + offset;
    if (index < 0
        || index >= spelling.length()
        || place >= actual.length()
        || place + shift >= recorded.length()
        || actual.charAt(place) != spelling.charAt(index)) {
      return false;
    }
    char then = recorded.charAt(place + shift);
    if (actual.charAt(place) == '-' || digitAt(spelling, index) == VERSION_DIGIT) {
      return then == actual.charAt(place);
    }
    boolean upper = !spelling.equals(spelling.toLowerCase(Locale.ROOT));
    return (upper ? "0123456789ABCDEF" : "0123456789abcdef").indexOf(then) >= 0;
  }

  private static int digitAt(String spelling, int index) {
    return spelling.substring(0, index).replace("-", "").length();
  }

  /** Equal characters at the ends are left out, as they may be the text around the id. */
  private void pair(Part part, String recorded, int shift, List<Found> found) {
    String then = recorded.substring(part.start() + shift, part.end() + shift);
    String now = part.spelling().substring(part.index(), part.index() + then.length());
    int first = 0;
    int last = then.length() - 1;
    while (then.charAt(first) == now.charAt(first)) {
      first++;
    }
    while (then.charAt(last) == now.charAt(last)) {
      last--;
    }
    var digits =
        new StringBuilder(
            recordedDigits.getOrDefault(part.id(), String.valueOf(UNKNOWN).repeat(DIGITS)));
    for (int i = first; i <= last; i++) {
      if (then.charAt(i) != '-') {
        int digit = digitAt(part.spelling(), part.index() + i);
        char value = Character.toLowerCase(then.charAt(i));
        if (digits.charAt(digit) != UNKNOWN && digits.charAt(digit) != value) {
          return;
        }
        digits.setCharAt(digit, value);
      }
    }
    var pairs = new HashMap<>(recordedDigits);
    pairs.remove(part.id());
    if (pairs.values().stream().noneMatch(other -> areOneId(other, digits))) {
      pairs.put(part.id(), digits.toString());
      found.add(new Found(part.start(), part.start() + last + 1, new FreshIds(pairs)));
    }
  }

  private static boolean areOneId(String one, CharSequence other) {
    int shared = 0;
    for (int i = 0; i < DIGITS; i++) {
      if (one.charAt(i) != UNKNOWN && other.charAt(i) != UNKNOWN) {
        if (one.charAt(i) != other.charAt(i)) {
          return false;
        }
        shared++;
      }
    }
    return shared >= SHORTEST - 1;
  }
}
