import static java.nio.charset.StandardCharsets.UTF_8;

import com.acme.Fees;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Serves the outside project's method on a free port of the loopback, and prints the port. */
final class FeeService {
  public static void main(String[] args) throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", FeeService::quote);
    server.start();
    System.out.println(server.getAddress().getPort());
  }

  private static void quote(HttpExchange exchange) throws IOException {
    try (exchange) {
      String state = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      int score = Integer.parseInt(state.replaceFirst("(?s).*\"score\": *(\\d+).*", "$1"));
      Fees.Quote quote = Fees.quote(0, score, "");
      String reply = "{\"route\": \"%s\", \"fee\": %s}".formatted(quote.route(), quote.fee());
      exchange.sendResponseHeaders(200, reply.length());
      exchange.getResponseBody().write(reply.getBytes(UTF_8));
    }
  }
}
