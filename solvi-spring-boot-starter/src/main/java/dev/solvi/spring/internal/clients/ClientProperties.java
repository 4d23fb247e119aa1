package dev.solvi.spring.internal.clients;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.bind.SecretNames;
import dev.solvi.internal.json.Json;
import java.net.URI;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.Environment;
import org.springframework.core.env.PropertySource;

/**
 * What the application's properties tell of its clients: which hold a service's address, and which
 * hold secrets. Immutable.
 */
final class ClientProperties {
  private static final Pattern SECRET =
      Pattern.compile(
          "(" + SecretNames.SURE + "|token|(?<!routing|partition|cache)key|credentials?)$");
  private static final Pattern ADDRESS =
      Pattern.compile("(?:(https?)://)?(?:[^/@\\s]*@)?([\\w.-]+|\\[[\\w:]+])(:\\d{1,5})?([/?].*)?");
  private static final Pattern WITH_A_PORT = Pattern.compile(":\\d+$");
  private static final int LONG_SECRET = 16;

  private final Set<String> names = new HashSet<>();
  private final Map<String, Set<String>> namesByHost = new HashMap<>();
  private final Set<String> secrets = new HashSet<>();

  ClientProperties(Environment environment) {
    if (environment instanceof ConfigurableEnvironment sources) {
      for (PropertySource<?> source : sources.getPropertySources()) {
        if (source instanceof EnumerablePropertySource<?> listed) {
          Stream.of(listed.getPropertyNames())
              .forEach(name -> note(name, valueOf(name, environment)));
        }
      }
    }
  }

  /** Returns what tells a service from others, also where it has another address. */
  ObjectNode serviceAt(URI uri) {
    return Json.object().put("at", hostAndPort(uri)).set("properties", Json.array(namesOf(uri)));
  }

  /** Whether an address is this environment's for the service that gave a reply. */
  boolean isServiceAt(JsonNode service, URI uri) {
    List<String> recorded = Json.texts(service.path("properties"));
    Set<String> current = namesOf(uri);
    if (service.path("at").asText().equals(hostAndPort(uri))
        || recorded.stream().anyMatch(current::contains)) {
      return true;
    }
    // Production set a property that here has only its default in the code.
    return !recorded.isEmpty() && current.isEmpty() && recorded.stream().noneMatch(names::contains);
  }

  boolean isSecret(String value) {
    return secrets.contains(value);
  }

  /** Whether a value is a secret that no ordinary value will equal by chance. */
  boolean isLongSecret(String value) {
    return value.length() >= LONG_SECRET && isSecret(value);
  }

  private void note(String written, @Nullable String value) {
    if (value == null) {
      return;
    }
    // BUREAU_BASEURL and bureau.base-url are one property.
    String name = written.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
    names.add(name);
    Matcher address = ADDRESS.matcher(value);
    if (SECRET.matcher(name).find()) {
      secrets.add(value);
    } else if (address.matches() && (address.group(1) != null || name.contains("host"))) {
      String port = requireNonNullElse(address.group(3), portOf(address.group(1)));
      namesByHost
          .computeIfAbsent(
              address.group(2).toLowerCase(Locale.ROOT) + port, host -> new TreeSet<>())
          .add(name);
      if (name.contains("webhook") && address.group(4) != null) {
        secrets.addAll(Arrays.asList(address.group(4).split("[/?&=]", -1)));
      }
    }
  }

  private Set<String> namesOf(URI uri) {
    String at = hostAndPort(uri);
    Set<String> exact = namesByHost.get(at);
    return exact != null
        ? exact
        : namesByHost.getOrDefault(WITH_A_PORT.matcher(at).replaceFirst(""), Set.of());
  }

  /** It goes by the authority, since a host with an underscore is none to {@link URI}. */
  private static String hostAndPort(URI uri) {
    String authority = requireNonNullElse(uri.getRawAuthority(), "").toLowerCase(Locale.ROOT);
    String host = authority.substring(authority.lastIndexOf('@') + 1);
    return host.lastIndexOf(':') > host.lastIndexOf(']') ? host : host + portOf(uri.getScheme());
  }

  private static String portOf(@Nullable String scheme) {
    return scheme == null ? "" : scheme.equalsIgnoreCase("https") ? ":443" : ":80";
  }

  private static @Nullable String valueOf(String name, Environment environment) {
    try {
      return environment.getProperty(name);
    } catch (RuntimeException e) {
      return null; // it has a placeholder with no value, or is no text
    }
  }
}
