package dev.solvi.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.protocol.SourceSpec;
import java.net.URLDecoder;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the passwords in a store's or a baseline's URL. */
public final class UrlPasswords {
  /** A parameter such as {@code password} or {@code sslpassword}, and a login before the host. */
  private static final List<Pattern> PLACES =
      List.of(
          Pattern.compile("(?i)[?&;]\\w*(?:password|pwd)=([^&]+)"),
          Pattern.compile("//[^/:@?]*:([^?]+)@"));

  private UrlPasswords() {}

  /** Returns each password as it is written, and decoded. A path has none. */
  public static Set<String> in(String location) {
    var passwords = new HashSet<String>();
    String url = location.strip();
    if (SourceSpec.isUrl(url)) {
      for (Pattern place : PLACES) {
        place.matcher(url).results().forEach(match -> add(passwords, match.group(1)));
      }
    }
    return passwords;
  }

  /** Returns a location without its passwords. The name of a login becomes a parameter. */
  static String without(String location) {
    if (in(location).isEmpty()) {
      return location;
    }
    Matcher login = Pattern.compile("//([^/:@?]*):[^?]+@").matcher(location.strip());
    String user = login.find() ? "user=" + login.group(1) : "";
    String[] parts = login.replaceFirst("//").split("\\?", 2);
    String query =
        Stream.concat(
                Stream.of(user),
                Stream.of(parts).skip(1).flatMap(it -> Stream.of(it.split("&", -1))))
            .filter(it -> !it.isEmpty() && !PLACES.get(0).matcher("&" + it).find())
            .collect(joining("&"));
    return parts[0].replaceFirst("(?is)[&;]\\w*(password|pwd)=.*", "")
        + (query.isEmpty() ? "" : "?" + query);
  }

  private static void add(Set<String> passwords, String written) {
    passwords.add(written);
    try {
      passwords.add(URLDecoder.decode(written, UTF_8));
    } catch (IllegalArgumentException ignored) {
      // The driver refuses such a URL, and its password is a secret all the same.
    }
  }
}
