package dev.solvi.spring.internal.clients;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.bind.SecretNames;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Sha256;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps credentials, and what differs on every run, out of the record of an exchange or a send. */
final class Credentials {
  private static final String HIDDEN = "(hidden)";
  private static final int DIGEST_LENGTH = 16;

  private static final NamePattern SURE =
      new NamePattern(
          ".*("
              + SecretNames.SURE
              + "|accesskey|(access|refresh|auth|session|security)token"
              + "|clientassertion)|idtoken|pwd|jwt");

  private static final NamePattern IN_A_QUERY =
      new NamePattern(
          ".*(signature|credentials?|subscriptionkey|apitoken)|sig|auth|appid|clientid");
  private static final NamePattern PERHAPS = new NamePattern(".*(key|token|pass)");
  private static final NamePattern IN_A_HEADER =
      new NamePattern(
          ".*(auth|token|secret|passw|cookie|session|signature|credential|hmac|jwt|[cx]srf).*"
              + "|.*(key|pass|clientid|appid)");

  /** These keys decide whether a request is carried out, and where. */
  private static final NamePattern NO_SECRET =
      new NamePattern(".*(idempoten(cy|ce|t)|dedup\\w*|routing|partition)(key|token)");

  private static final NamePattern OF_ONE_RUN =
      new NamePattern(
          ".*(trace|span|baggage|correlation|requestid|nonce|timestamp|xforwarded|datadog|newrelic)"
              + ".*|x?b3.*|(xamz)?date|host|useragent|accept|acceptencoding|acceptcharset"
              + "|connection|contentlength|contenttype|transferencoding");
  private static final NamePattern AT_SIGN_IN = new NamePattern(".*token|clientid|sessionid");
  private static final Pattern WEB_TOKEN =
      Pattern.compile("(Bearer )?eyJ[\\w-]+\\.[\\w.-]+|Bearer [\\w.~+/=-]{16,}");
  private static final Pattern SIGN_IN =
      Pattern.compile("(?i).*/(login|sign-?in|auth\\w*|oauth2?|token)\\b.*");
  private static final Pattern IN_A_URL =
      Pattern.compile(
          "(?i)(?<=://)[^/@\\s]+(?=@)|(?<=(?:token|signature|sig|secret|credential|key)=)[^&\\s]+");
  private static final Pattern IN_XML =
      Pattern.compile("(?i)(<(?:\\w+:)?\\w*" + SecretNames.SURE + "(?:\\s[^>]*)?>)[^<]+");

  private final Supplier<ClientProperties> properties;

  Credentials(Supplier<ClientProperties> properties) {
    this.properties = properties;
  }

  /** Whether a header of a request or a message is compared. */
  boolean isCompared(String name, String value) {
    return (!IN_A_HEADER.matches(name) || NO_SECRET.matches(name))
        && !OF_ONE_RUN.matches(name)
        && !isOne(value);
  }

  String inAReplyHeader(String header, String value) {
    if (IN_A_HEADER.matches(header) || isOne(value)) {
      return HIDDEN;
    }
    return value.contains("@") || value.contains("=")
        ? IN_A_URL.matcher(value).replaceAll("hidden")
        : value;
  }

  String inAPath(String segment) {
    return isOne(segment) ? HIDDEN : segment;
  }

  /**
   * Returns null to leave a parameter out. A {@code key} or {@code token} that no property holds
   * may as well say what is asked for, so its digest is compared.
   */
  @Nullable String inAQuery(String name, String value) {
    if (SURE.matches(name) || IN_A_QUERY.matches(name) || isOne(value)) {
      return null;
    } else if (!PERHAPS.matches(name)) {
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
    return hidden(body, path);
  }

  private JsonNode hidden(JsonNode value, String path) {
    if (value.isArray()) {
      return Json.withElements(value, element -> hidden(element, path));
    } else if (!value.isObject()) {
      return value.isTextual() ? TextNode.valueOf(inAText(value.asText())) : value;
    }
    ObjectNode copy = Json.object();
    for (Map.Entry<String, JsonNode> member : Json.members(value)) {
      String name = member.getKey();
      boolean secret =
          SURE.matches(name) || (AT_SIGN_IN.matches(name) && SIGN_IN.matcher(path).matches());
      copy.set(
          member.getKey(),
          secret && member.getValue().isTextual()
              ? TextNode.valueOf(HIDDEN)
              : hidden(member.getValue(), path));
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
    return ((value.startsWith("eyJ") || value.startsWith("Bearer "))
            && WEB_TOKEN.matcher(value).matches())
        || properties.get().isLongSecret(value);
  }
}
