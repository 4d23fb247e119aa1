package dev.solvi;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Checks a claim's quote against the text that it points into. */
final class QuoteCheck {
  private QuoteCheck() {}

  /** Returns what is wrong with the quote, or null if it holds or there is none. */
  static @Nullable String problem(Claim<?> claim, Function<String, @Nullable String> texts) {
    Quote quote = claim.evidence.quote();
    if (quote == null) {
      return null;
    }
    String text = texts.apply(quote.source());
    String place = quote.source() + "[" + quote.start() + ".." + quote.end() + "]";
    if (text == null) {
      return "its quote is from " + quote.source() + ", which is no input text";
    }
    if (quote.start() < 0 || quote.start() > quote.end() || quote.end() > text.length()) {
      return "its quote " + place + " is outside the text of " + text.length() + " characters";
    }
    if (claim.evidence.model() != null
        && !text.substring(quote.start(), quote.end()).equals(claim.quotedText)) {
      return "the model's quote is not the text at " + place;
    }
    return null;
  }
}
