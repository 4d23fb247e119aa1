package dev.solvi.spring.internal.clients;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.calls.CurrentCalls;
import dev.solvi.internal.json.Json;
import java.net.URI;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The exchanges of one HTTP client, whichever library it is of.
 *
 * @param named false for a client fresh from a builder, which may still get a name of its own
 */
record HttpService(WatchedClient client, boolean named, Supplier<ClientProperties> properties) {
  private static final int MIN_ID_LENGTH = 4;

  static final String LARGE_BODY = "a request body that is streamed, multipart or over 1 MB";
  private static final Set<String> WRITING_VERBS = Set.of("post", "put", "patch", "delete");

  Credentials credentials() {
    return new Credentials(properties);
  }

  /** Has a thread that knows of no decision work for the one whose id is in the path of a GET. */
  static CurrentCalls.Scope joining(String method, URI uri) {
    return !method.equals("GET") || !CurrentCalls.mayBeListening()
        ? () -> {}
        : CurrentCalls.joiningByIds(
            Stream.of(requireNonNullElse(uri.getPath(), "").split("/", -1))
                .filter(
                    segment ->
                        segment.length() >= MIN_ID_LENGTH
                            && segment.chars().anyMatch(Character::isDigit))
                .collect(Collectors.toSet()));
  }

  /** Makes an exchange as a part of the running decision. A null body cannot be recorded. */
  <T> HttpExchange<T> exchange(
      String method,
      URI uri,
      Map<String, List<String>> headers,
      byte @Nullable [] body,
      WatchedClient.Live<T> live) {
    String contentType = HttpBodies.contentType(headers);
    Object[] request = null;
    try {
      if (body != null
          && body.length <= WatchedClient.MAX_BYTES
          && !contentType.startsWith("multipart/")) {
        String path = path(uri);
        request =
            new Object[] {
              path,
              HttpBodies.parameters(uri.getRawQuery(), credentials()::inAQuery),
              compared(headers),
              body(body, contentType, path)
            };
      }
    } catch (RuntimeException | StackOverflowError e) {
      request = null;
    }
    if (request == null) {
      return HttpExchange.unrecorded(this, uri, client.unrecorded(LARGE_BODY, live));
    }
    String verb = method.toLowerCase(Locale.ROOT);
    Object[] arguments = request.clone();
    if (verb.equals("get") && isEmpty(request[3])) {
      arguments = Arrays.copyOf(request, !isEmpty(request[2]) ? 3 : !isEmpty(request[1]) ? 2 : 1);
    } else if (!WRITING_VERBS.contains(verb)) {
      verb = "request";
      arguments[0] = method + " " + request[0];
    }
    ClientCall<T> call =
        client.call(
            HttpExchanges.class,
            verb,
            arguments,
            live,
            failure -> HttpErrors.reply(failure).set("service", properties.get().serviceAt(uri)));
    return new HttpExchange<>(this, uri, call, verb.equals("post") ? request : null);
  }

  /** It is decoded, so that a mask finds a value in it; but a slash in a segment stays apart. */
  private String path(URI uri) {
    var path = new StringJoiner("/");
    for (String segment : requireNonNullElse(uri.getRawPath(), "").split("/", -1)) {
      String shown = credentials().inAPath(HttpBodies.decoded(segment.replace("+", "%2B")));
      path.add(shown.replace("%", "%25").replace("/", "%2F"));
    }
    return path.toString();
  }

  private ObjectNode compared(Map<String, List<String>> headers) {
    var compared = new TreeMap<String, List<String>>();
    headers.forEach(
        (name, values) -> {
          if (credentials().isCompared(name, String.join(",", values))) {
            compared.put(name.toLowerCase(Locale.ROOT), values);
          }
        });
    return HttpBodies.object(compared);
  }

  private JsonNode body(byte[] bytes, String contentType, String path) {
    String text = HttpBodies.text(bytes, contentType);
    if (text == null) {
      return Json.object().put("base64", Base64.getEncoder().encodeToString(bytes));
    }
    boolean form = contentType.startsWith("application/x-www-form-urlencoded");
    return text.isEmpty()
        ? NullNode.instance
        : credentials()
            .inABody(
                form ? HttpBodies.parameters(text, (name, value) -> value) : HttpBodies.tree(text),
                path);
  }

  private static boolean isEmpty(Object part) {
    return part instanceof JsonNode node && (node.isNull() || (node.isObject() && node.isEmpty()));
  }
}
