package dev.solvi.engine.internal.cases.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.engine.internal.casefile.ServiceSpec;
import dev.solvi.engine.internal.protocol.Feed;
import dev.solvi.engine.internal.protocol.ServiceTest;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.store.Ledger;
import dev.solvi.internal.store.LedgerException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in a case file's placeholders and credentials, and notes which of them are secret. */
final class Endpoints {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^}]*)}");

  /** The headers that are secret even if the file spells them out. */
  private static final Pattern CREDENTIAL =
      Pattern.compile("(?i)auth|cookie|key|password|secret|token");

  private static final int MAX_DEPTH = 8;
  private static final int MAX_PORT = 65_535;

  private final Map<String, String> properties = new HashMap<>();
  private final Map<String, ServiceTest.Server> servers = new HashMap<>();
  private final Path base;
  private final Secrets secrets;

  Endpoints(ServiceTest goal, Path base, Secrets secrets) {
    goal.properties().forEach(property -> properties.put(property.name(), property.value()));
    goal.servers().forEach(server -> servers.put(server.id(), server));
    this.base = base;
    this.secrets = secrets;
  }

  /**
   * Returns a request to the service that lacks only its body.
   *
   * @throws SubjectException if the file does not describe one
   */
  HttpRequest.Builder request(ServiceSpec spec) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(address(spec.url()))
            .setHeader("Content-Type", "application/json")
            .setHeader("Accept", "application/json, */*;q=0.5");
    if (spec.server() != null) {
      for (ServiceTest.Named header : server(spec.server()).headers()) {
        set(request, "server", header.name(), secret(header.value()));
      }
    }
    spec.headers()
        .forEach(
            (name, written) -> {
              String value = fill("headers", written, this::secret);
              boolean open = value.equals(written) && !CREDENTIAL.matcher(name).find();
              set(request, "headers", name, open ? value : secret(value));
            });
    return request;
  }

  /** Returns the store at a location, where a path is from the module's folder. */
  Ledger store(String written) {
    String location = fillUrl("store", written, UnaryOperator.identity());
    String bare = location.replaceFirst("^jdbc:sqlite:", "");
    try {
      return Ledger.at(Feed.isUrl(bare) ? bare : base.resolve(bare).toString());
    } catch (LedgerException e) {
      throw SubjectException.about("store", String.valueOf(e.getMessage()));
    } catch (InvalidPathException e) {
      throw SubjectException.about("store", "\"store\" is no path: " + e.getReason());
    }
  }

  private URI address(String written) {
    String filled = fillUrl("url", written, this::secret);
    String[] parts = filled.split("\\?", 2);
    String place = parts[0];
    if (parts.length > 1) {
      // One variable may hold the whole address, key and all.
      secrets.addQuery(parts[1]);
    }
    if (place.matches("[^/]*//[^/]*@.*")) {
      throw SubjectException.about(
          "url", "the url has a login in it; give credentials through \"headers\" or \"server\"");
    }
    try {
      var address = new URI(filled);
      if (place.matches("(?i)https?://.*")
          && address.getHost() != null
          && address.getPort() <= MAX_PORT) {
        return address;
      }
    } catch (URISyntaxException e) {
      // Its message quotes the query.
    }
    throw SubjectException.about(
        "url",
        "\"url\" must be like http://localhost:8080/decide, with spaces as %20; it comes to "
            + place.replaceFirst("(?s).*@", ""));
  }

  private ServiceTest.Server server(String id) {
    ServiceTest.Server server = servers.get(id);
    if (server == null) {
      throw SubjectException.about(
          "server",
          "the server \"%s\" is not open to case files; add <servers>%s</servers> to solvi's configuration"
              .formatted(id, id));
    }
    return server;
  }

  private static void set(HttpRequest.Builder request, String key, String name, String value) {
    try {
      request.setHeader(name, value.strip());
    } catch (IllegalArgumentException quotesTheValue) {
      throw SubjectException.about(
          key,
          "the header \""
              + name
              + "\" cannot be sent: its name is malformed or HTTP's own, or its value has a line break or a character beyond Latin-1");
    }
  }

  private String secret(String value) {
    secrets.add(value);
    return value;
  }

  /** Fills in a URL. A placeholder in its query is one value, whatever characters it has. */
  private String fillUrl(String key, String written, UnaryOperator<String> inQuery) {
    String[] parts = written.strip().split("\\?", 2);
    String place = fill(key, parts[0], UnaryOperator.identity());
    return parts.length == 1
        ? place
        : place
            + "?"
            + fill(key, parts[1], value -> URLEncoder.encode(inQuery.apply(value), UTF_8));
  }

  /** Replaces each placeholder by what a function makes of its value. */
  private String fill(String key, String text, UnaryOperator<String> use) {
    return fill(key, text, use, 0);
  }

  private String fill(String key, String text, UnaryOperator<String> use, int depth) {
    return PLACEHOLDER
        .matcher(text)
        .replaceAll(
            match -> Matcher.quoteReplacement(use.apply(valueOf(key, match.group(1), depth))));
  }

  private String valueOf(String key, String name, int depth) {
    String value = properties.get(name);
    boolean variable = name.startsWith("env.");
    if (value == null || value.isBlank()) {
      String nearest = value != null || variable ? null : Names.nearest(name, properties.keySet());
      String advice =
          variable
              ? "set the environment variable " + name.substring("env.".length())
              : nearest != null
                  ? "did you mean ${" + nearest + "}?"
                  : "set that Maven property before the integration-test phase, or with -D"
                      + name
                      + "=...";
      throw SubjectException.about(
          key, "${" + name + (value == null ? "} is not set; " : "} is empty; ") + advice);
    }
    if (depth == MAX_DEPTH) {
      throw SubjectException.about(key, "${" + name + "} is defined by itself");
    }
    // A property may be written with one that is set later, such as a port. A token is just text.
    return variable ? value.strip() : fill(key, value.strip(), UnaryOperator.identity(), depth + 1);
  }
}
