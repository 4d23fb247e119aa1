package dev.solvi.bench.tables;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.bench.orders.DirectReview;
import dev.solvi.bench.orders.Order;
import dev.solvi.bench.orders.OrderJson;
import dev.solvi.bench.orders.Orders;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/**
 * Writes the same orders with their answers as a workbook and as CSV, to be cases or a baseline.
 */
final class OrderTables {
  private static final String SUBJECT = "solvi.task: dev.solvi.bench.orders.OrderReview";

  private OrderTables() {}

  static void write(Path workbook, Path csv, int size) throws IOException {
    try (OutputStream out = Files.newOutputStream(workbook);
        var book = new Workbook(out, "solvi", null);
        BufferedWriter text = Files.newBufferedWriter(csv)) {
      Worksheet sheet = book.newWorksheet("Orders");
      sheet.value(0, 0, SUBJECT);
      text.write(SUBJECT + "\n");
      int row = 1;
      for (Iterator<Order> orders = Orders.of(1, size).iterator(); orders.hasNext(); ) {
        Map<String, JsonNode> cells = cellsOf(orders.next());
        if (row == 1) {
          write(
              cells.keySet().stream().<JsonNode>map(TextNode::valueOf).toList(),
              sheet,
              row++,
              text);
        }
        write(List.copyOf(cells.values()), sheet, row++, text);
      }
    }
  }

  private static Map<String, JsonNode> cellsOf(Order order) {
    ObjectNode row = OrderJson.MAPPER.valueToTree(order);
    DirectReview.Answers answers = DirectReview.of(order);
    row.put("expected.outcome", answers.outcome().name())
        .put("expected.deposit", answers.deposit());
    var cells = new LinkedHashMap<String, JsonNode>();
    row.properties().forEach(cell -> cells.put(cell.getKey(), cell.getValue()));
    return cells;
  }

  private static void write(List<JsonNode> cells, Worksheet sheet, int row, BufferedWriter text)
      throws IOException {
    for (int i = 0; i < cells.size(); i++) {
      JsonNode cell = cells.get(i);
      if (cell.isNumber()) {
        sheet.value(row, i, cell.numberValue());
      } else if (cell.isBoolean()) {
        sheet.value(row, i, cell.booleanValue());
      } else {
        sheet.value(row, i, cell.asText());
      }
      text.write(cell.asText() + (i + 1 < cells.size() ? "," : "\n"));
    }
  }
}
