package dev.solvi.spring.internal.clients;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Sha256;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps credentials, and what differs on every run, out of the record of an exchange or a send. */
final class Credentials {
  private static final String HIDDEN = "(hidden)";
  private static final int DIGEST_LENGTH = 16;

  /** Names are matched in lower case, without their dashes and underscores. */
  private static final Pattern SURE =
      Pattern.compile(
          ".*(password|passwd|secret|apikey|accesskey|(access|refresh|auth|session|security)token"
              + "|clientassertion)|idtoken|pwd|jwt");

  private static final Pattern IN_A_QUERY =
      Pattern.compile(
          ".*(signature|credentials?|subscriptionkey|apitoken)|sig|auth|appid|clientid");
  private static final Pattern PERHAPS = Pattern.compile(".*(key|token|pass)");
  private static final Pattern IN_A_HEADER =
      Pattern.compile(
          ".*(auth|token|secret|passw|cookie|session|signature|credential|hmac|jwt|[cx]srf).*"
              + "|.*(key|pass|clientid|appid)");
  private static final Pattern OF_ONE_RUN =
      Pattern.compile(
          ".*(trace|span|baggage|correlation|requestid|nonce|timestamp|xforwarded|datadog|newrelic)"
              + ".*|x?b3.*|(xamz)?date|host|useragent|accept|acceptencoding|acceptcharset"
              + "|connection|contentlength|contenttype|transferencoding");
  private static final Pattern WEB_TOKEN =
      Pattern.compile("(Bearer )?eyJ[\\w-]+\\.[\\w.-]+|Bearer [\\w.~+/=-]{16,}");
  private static final Pattern SIGN_IN =
      Pattern.compile("(?i).*/(login|sign-?in|auth\\w*|oauth2?|token)\\b.*");
  private static final Pattern IN_A_URL =
      Pattern.compile(
          "(?i)(?<=://)[^/@\\s]+(?=@)|(?<=(?:token|signature|sig|secret|credential|key)=)[^&\\s]+");
  private static final Pattern IN_XML =
      Pattern.compile("(?i)(<(?:\\w+:)?\\w*(?:password|secret|apikey)(?:\\s[^>]*)?>)[^<]+");

  private final Supplier<ClientProperties> properties;

  Credentials(Supplier<ClientProperties> properties) {
    this.properties = properties;
  }

  /** Whether a header of a request or a message is compared. */
  boolean isCompared(String header, String value) {
    String name = plain(header);
    return !IN_A_HEADER.matcher(name).matches()
        && !OF_ONE_RUN.matcher(name).matches()
        && !isOne(value);
  }

  String inAReplyHeader(String header, String value) {
    return IN_A_HEADER.matcher(plain(header)).matches() || isOne(value)
        ? HIDDEN
        : IN_A_URL.matcher(value).replaceAll("hidden");
  }

  String inAPath(String segment) {
    return isOne(segment) ? HIDDEN : segment;
  }

  /**
   * Returns null to leave a parameter out. A {@code key} or {@code token} that no property holds
   * may as well say what is asked for, so its digest is compared.
   */
  @Nullable String inAQuery(String parameter, String value) {
    String name = plain(parameter);
    if (SURE.matcher(name).matches() || IN_A_QUERY.matcher(name).matches() || isOne(value)) {
      return null;
    } else if (!PERHAPS.matcher(name).matches()) {
      return value;
    }
    return properties.get().isSecret(value)
        ? null
        : "sha256:" + Sha256.of(value).substring(0, DIGEST_LENGTH);
  }

  /** Returns a copy of a body. At a path for signing in, any {@code token} is a credential. */
  JsonNode inABody(JsonNode body, String path) {
    if (body.isTextual()) {
      String text = body.asText();
      boolean bare = SIGN_IN.matcher(path).matches() && text.matches("[\\w.~+/=-]{16,}");
      return TextNode.valueOf(bare ? HIDDEN : inAText(text));
    }
    return hidden(body, SIGN_IN.matcher(path).matches());
  }

  private JsonNode hidden(JsonNode value, boolean signsIn) {
    if (value.isArray()) {
      return Json.withElements(value, element -> hidden(element, signsIn));
    } else if (!value.isObject()) {
      return value.isTextual() ? TextNode.valueOf(inAText(value.asText())) : value;
    }
    ObjectNode copy = Json.object();
    for (Map.Entry<String, JsonNode> member : Json.members(value)) {
      String name = plain(member.getKey());
      boolean secret =
          SURE.matcher(name).matches() || (signsIn && name.matches(".*token|clientid|sessionid"));
      copy.set(
          member.getKey(),
          secret && member.getValue().isTextual()
              ? TextNode.valueOf(HIDDEN)
              : hidden(member.getValue(), signsIn));
    }
    return copy;
  }

  private String inAText(String text) {
    if (isOne(text)) {
      return HIDDEN;
    }
    return text.startsWith("<") ? IN_XML.matcher(text).replaceAll("$1" + HIDDEN) : text;
  }

  private boolean isOne(String value) {
    return WEB_TOKEN.matcher(value).matches() || properties.get().isLongSecret(value);
  }

  private static String plain(String name) {
    return name.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
  }
}
