import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.TreeMap;

/** Sends one application for each of the 1,000 customers, as soon as the service is up. */
class Traffic {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final String SERVICE =
      "http://127.0.0.1:" + System.getenv().getOrDefault("SERVER_PORT", "8080");

  public static void main(String[] arguments) throws Exception {
    awaitTheService();
    var outcomes = new TreeMap<String, Integer>();
    for (int id = 1; id <= 1000; id++) {
      String application =
          "{\"customerId\": %s, \"amount\": %s, \"months\": %s}"
              .formatted(id, 2000 + id * 131 % 220 * 100, 12 * (1 + id % 5));
      String reply =
          send(
              HttpRequest.newBuilder(URI.create(SERVICE + "/applications"))
                  .header("Content-Type", "application/json")
                  .POST(HttpRequest.BodyPublishers.ofString(application)));
      outcomes.merge(reply.replaceAll(".*\"outcome\":\"(\\w+)\".*", "$1"), 1, Integer::sum);
    }
    System.out.println(outcomes);
    System.out.println(health().replaceAll(".*(\"solvi\":.*?\"status\":\"\\w+\").*", "$1"));
  }

  private static void awaitTheService() throws Exception {
    for (int attempts = 600; ; attempts--) {
      try {
        health();
        return;
      } catch (ConnectException notYet) {
        if (attempts == 0) {
          throw notYet;
        }
        Thread.sleep(200);
      }
    }
  }

  private static String health() throws Exception {
    return send(HttpRequest.newBuilder(URI.create(SERVICE + "/actuator/health")));
  }

  private static String send(HttpRequest.Builder request) throws Exception {
    return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString()).body();
  }
}
