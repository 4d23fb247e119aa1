package dev.solvi.engine.internal.source.log;

import java.util.Set;

/** The usual keys of logs, in lower case. */
final class LogWords {
  static final Set<String> STATE =
      words("state input inputs in request req body args arguments params parameters facts");
  static final Set<String> ANSWER =
      words("answers answer output outputs out response res resp result results outcome reply");

  /** What loggers and shippers call their keys. A key of other words may be a customer's. */
  static final Set<String> OTHER =
      words(
          "message msg log logs event events evt payload data context ctx mdc fields extra meta"
              + " metadata attributes properties details detail record entry decision decided audit"
              + " json text proto source doc document http call value content raw line time"
              + " timestamp ts at date datetime when ms millis epoch instant created logged"
              + " received utc t m level logger thread");

  private LogWords() {}

  private static Set<String> words(String text) {
    return Set.of(text.split(" ", -1));
  }
}
