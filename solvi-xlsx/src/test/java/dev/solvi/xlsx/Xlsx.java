package dev.solvi.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Writes a workbook from texts, a row to a line and with {@code |} between cells. A cell is a
 * number, a number with its format after {@code @}, the XML of a cell after {@code c }, or a text.
 */
final class Xlsx {
  private static final String MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
  private static final String OFFICE =
      "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  private static final String TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.";

  private final Map<String, String> sheets = new LinkedHashMap<>();
  private final List<String> formats = new ArrayList<>(List.of("General"));
  private final Map<String, String> others = new LinkedHashMap<>();
  private boolean from1904;

  Xlsx from1904() {
    from1904 = true;
    return this;
  }

  Xlsx part(String name, String content) {
    others.put(name, content);
    return this;
  }

  Xlsx sheet(String name, String rows, String... merges) {
    var xml = new StringBuilder("<worksheet xmlns='" + MAIN + "'><sheetData>");
    for (String row : rows.lines().toList()) {
      xml.append(
          Stream.of(row.split("\\|", -1))
              .map(this::cell)
              .collect(Collectors.joining("", "<row>", "</row>")));
    }
    xml.append("</sheetData><mergeCells>");
    Stream.of(merges).forEach(range -> xml.append("<mergeCell ref='").append(range).append("'/>"));
    sheets.put(name, xml + "</mergeCells></worksheet>");
    return this;
  }

  private String cell(String cell) {
    String[] parts = cell.split("@", 2);
    if (cell.isEmpty() || cell.startsWith("c ")) {
      return cell.isEmpty() ? "<c/>" : "<" + cell + "</c>";
    } else if (!parts[0].matches("-?[\\d.]+(E[-+]?\\d+)?")) {
      return "<c t='inlineStr'><is><t>" + cell.replaceFirst("^'", "") + "</t></is></c>";
    }
    if (parts.length > 1) {
      formats.add(parts[1]);
    }
    return "<c s='" + (parts.length > 1 ? formats.size() - 1 : 0) + "'><v>" + parts[0] + "</v></c>";
  }

  Path write(Path file) throws IOException {
    var parts = new LinkedHashMap<String, String>();
    var listed = new StringBuilder();
    var links = new StringBuilder(link("s", "styles", "styles.xml"));
    sheets.forEach(
        (name, xml) -> {
          String id = "sheet" + parts.size();
          parts.put("xl/" + id + ".xml", xml);
          listed.append("<sheet name='%s' r:id='%s'/>".formatted(name, id));
          links.append(link(id, "worksheet", id + ".xml"));
        });
    var codes = new StringBuilder();
    var styles = new StringBuilder();
    for (int i = 0; i < formats.size(); i++) {
      codes.append("<numFmt numFmtId='%d' formatCode='%s'/>".formatted(200 + i, formats.get(i)));
      styles.append("<xf numFmtId='%d'/>".formatted(200 + i));
    }
    parts.put(
        "xl/styles.xml",
        "<styleSheet><numFmts>"
            + codes
            + "</numFmts><cellXfs>"
            + styles
            + "</cellXfs></styleSheet>");
    parts.put(
        "xl/workbook.xml",
        "<workbook xmlns:r='%s'><workbookPr date1904='%s'/><sheets>%s</sheets></workbook>"
            .formatted(OFFICE, from1904, listed));
    parts.put("xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
    parts.put(
        "_rels/.rels",
        "<Relationships>" + link("w", "officeDocument", "xl/workbook.xml") + "</Relationships>");
    parts.put(
        "[Content_Types].xml",
        "<Types><Override PartName='/xl/styles.xml' ContentType='"
            + TYPE
            + "styles+xml'/></Types>");
    parts.putAll(others);
    try (var zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (var part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().getBytes(UTF_8));
      }
    }
    return file;
  }

  private static String link(String id, String type, String target) {
    return "<Relationship Id='%s' Type='%s/%s' Target='%s'/>".formatted(id, OFFICE, type, target);
  }
}
