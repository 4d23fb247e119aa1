package dev.solvi.spring.internal.clients;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.springframework.http.HttpHeaders;

/** Uses only what {@code HttpHeaders} has in both Spring 6 and 7, where it is no longer a map. */
final class SpringHeaders {
  private SpringHeaders() {}

  static Map<String, List<String>> toMap(HttpHeaders headers) {
    var map = new LinkedHashMap<String, List<String>>();
    headers.forEach(
        (name, values) -> map.put(name, values.stream().filter(Objects::nonNull).toList()));
    return map;
  }

  static HttpHeaders add(Map<String, List<String>> map, HttpHeaders headers) {
    map.forEach((name, values) -> values.forEach(value -> headers.add(name, value)));
    return headers;
  }
}
