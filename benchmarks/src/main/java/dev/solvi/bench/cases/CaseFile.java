package dev.solvi.bench.cases;

import dev.solvi.bench.orders.DirectReview;
import dev.solvi.bench.orders.Order;
import dev.solvi.bench.orders.OrderJson;
import dev.solvi.bench.orders.Orders;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;

/** Writes the file that both sides read: a list of passing cases, one to a line. */
public final class CaseFile {
  private CaseFile() {}

  public static void write(Path file, int size) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      Iterator<Order> orders = Orders.of(0, size).iterator();
      for (int number = 1; orders.hasNext(); number++) {
        Order order = orders.next();
        var theCase = new JUnitPeer.Case("order " + number, order, DirectReview.of(order));
        out.write(number == 1 ? "[\n" : ",\n");
        out.write(OrderJson.MAPPER.writeValueAsString(theCase));
      }
      out.write("\n]\n");
    }
  }
}
