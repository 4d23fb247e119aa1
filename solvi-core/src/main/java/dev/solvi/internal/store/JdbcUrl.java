package dev.solvi.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A JDBC URL with its passwords taken out, since drivers quote the URL in errors and in logs. */
final class JdbcUrl {
  private static final Pattern USER_INFO = Pattern.compile("^([^?/]*//)([^:/?]*)(?::([^?]*))?@");

  private final String url;
  private final Properties secrets = new Properties();

  JdbcUrl(String written) {
    String rest = written;
    Matcher user = USER_INFO.matcher(rest);
    if (user.find()) {
      secrets.setProperty("user", decode(user.group(2)));
      secrets.setProperty("password", decode(requireNonNullElse(user.group(3), "")));
      rest = user.group(1) + rest.substring(user.end());
    }
    String[] parts = rest.split("\\?", 2);
    var query = new StringJoiner("&", "?", "").setEmptyValue("");
    for (String option : parts.length < 2 ? new String[0] : parts[1].split("&", -1)) {
      String[] pair = option.split("=", 2);
      if (pair.length == 2 && pair[0].toLowerCase(Locale.ROOT).endsWith("password")) {
        secrets.setProperty(pair[0], decode(pair[1]));
      } else {
        query.add(option);
      }
    }
    url = parts[0] + query;
  }

  private static String decode(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException notEncoded) {
      return text;
    }
  }

  Connection connect(Map<String, String> defaults) throws SQLException {
    var properties = new Properties();
    properties.putAll(defaults);
    properties.putAll(secrets);
    return DriverManager.getConnection(url, properties);
  }

  /** Returns the driver's text with the URL as {@link #toString} has it. */
  String scrub(String text) {
    return text.replace(url, toString());
  }

  /** Returns the host and database alone. */
  @Override
  public String toString() {
    return url.replaceFirst("(?s)[?;].*", "").replaceFirst("^(jdbc:[^:]*:).*@", "$1");
  }
}
