package dev.solvi.xlsx.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.source.RowException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/**
 * What has to be known of a workbook before its rows are read, and the library does not tell.
 *
 * @param formats the codes of its own number formats, by their ids
 */
record WorkbookSurvey(
    List<String> checksums,
    boolean hasStyles,
    Map<Integer, String> formats,
    List<SheetSurvey> sheets) {
  /** A link from one part to another. */
  private record Link(String type, String part) {}

  static WorkbookSurvey of(WorkbookParts parts) throws IOException, XMLStreamException {
    Link workbook =
        parts.find("_rels/.rels") == null ? null : ofType("officeDocument", links(parts, ""));
    if (workbook == null || !workbook.part().matches("(?i).*(workbook|book)[^/]*\\.xml")) {
      throw new RowException(
          "the file is an archive, but no Excel Workbook (.xlsx); save it as one");
    } else if (workbook.type().contains("purl.oclc.org")) {
      throw new RowException(
          "the workbook is in Strict Open XML; save it as an Excel Workbook (.xlsx)");
    }
    Map<String, Link> links = links(parts, workbook.part());
    parts.requireWithinLimits(
        links.values().stream()
            .filter(link -> link.type().endsWith("/worksheet"))
            .map(Link::part)
            .collect(Collectors.toSet()));
    boolean uncalculated =
        parts.elements(workbook.part(), "calcPr").stream()
            .anyMatch(it -> it.getOrDefault("fullCalcOnLoad", "").matches("1|true"));
    var sheets = new ArrayList<SheetSurvey>();
    int index = 0;
    for (Map<String, String> sheet : parts.elements(workbook.part(), "sheet")) {
      Link link = requireNonNull(links.get(sheet.getOrDefault("id", "")), "a sheet's part");
      if (link.type().endsWith("/worksheet")) {
        sheets.add(
            new SheetSurvey(
                index, sheet.getOrDefault("name", ""), parts.open(link.part()), uncalculated));
      }
      index++;
    }
    Link styles = ofType("styles", links);
    var formats = new HashMap<Integer, String>();
    if (styles != null) {
      // Those of conditional formats come later, and may have the same ids.
      for (Map<String, String> format : parts.elements(styles.part(), "numFmt")) {
        formats.putIfAbsent(
            Integer.valueOf(format.getOrDefault("numFmtId", "0")),
            format.getOrDefault("formatCode", ""));
      }
    }
    return new WorkbookSurvey(parts.checksums(), styles != null, formats, sheets);
  }

  private static @Nullable Link ofType(String type, Map<String, Link> links) {
    return links.values().stream()
        .filter(link -> link.type().endsWith("/" + type))
        .findFirst()
        .orElse(null);
  }

  /** Returns a part's links by their ids. The package itself has the empty name. */
  private static Map<String, Link> links(WorkbookParts parts, String from)
      throws IOException, XMLStreamException {
    String folder = from.substring(0, from.lastIndexOf('/') + 1);
    var links = new LinkedHashMap<String, Link>();
    for (Map<String, String> link :
        parts.elements(
            folder + "_rels/" + from.substring(folder.length()) + ".rels", "Relationship")) {
      String target = link.getOrDefault("Target", "");
      String part = target.startsWith("/") ? target.substring(1) : folder + target;
      links.put(
          link.getOrDefault("Id", ""),
          new Link(link.getOrDefault("Type", ""), requireNonNullElse(parts.find(part), part)));
    }
    return links;
  }
}
