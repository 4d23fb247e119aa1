package dev.solvi.xlsx.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import dev.solvi.engine.internal.source.RowException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** The files that are zipped in a workbook, within the limits on their sizes. */
final class WorkbookParts implements Closeable {
  private static final long MAX_BYTES = 1L << 30;

  /** For each part that is held in memory, as the texts and the styles are. */
  private static final long MAX_HELD_BYTES = 64L << 20;

  private final ZipFile zip;
  private final Map<String, ZipEntry> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final XMLInputFactory parsers = new InputFactoryImpl();

  WorkbookParts(Path file) throws IOException {
    parsers.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1);
    for (ZipEntry entry : zip.stream().toList()) {
      if (entries.put(entry.getName(), entry) != null) {
        zip.close();
        throw new ZipException("two parts have one name");
      }
    }
  }

  /** Returns what tells this workbook from another without unpacking it. */
  List<String> checksums() {
    return entries.values().stream()
        .map(it -> it.getName() + " " + it.getCrc() + " " + it.getSize())
        .toList();
  }

  /** Goes by the sizes that the archive declares, and then holds each part to its word. */
  void requireWithinLimits(Set<String> sheets) throws IOException {
    long total = 0;
    for (ZipEntry entry : entries.values()) {
      total += Math.min(entry.getSize(), MAX_BYTES + 1);
      if (total > MAX_BYTES || entry.getSize() < 0) {
        throw new RowException(
            "the workbook unpacks to more than 1 GB, which is the limit; export it as CSV");
      } else if (!sheets.contains(entry.getName()) && !isIdle(entry)) {
        requireSmall(entry);
      }
    }
    var buffer = new byte[1 << 16];
    for (ZipEntry entry : entries.values()) {
      try (var in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
        long left = entry.getSize();
        for (int read; left >= 0 && (read = in.read(buffer)) >= 0; ) {
          left -= read;
        }
        if (left != 0 || in.getChecksum().getValue() != entry.getCrc()) {
          throw new ZipException(entry.getName() + " is not as the archive declares it");
        }
      }
    }
  }

  private static boolean isIdle(ZipEntry entry) {
    return entry.getName().matches("xl/(media/.*|pivotCache/.*|model/.*|calcChain\\.xml)");
  }

  private static void requireSmall(ZipEntry entry) {
    if (entry.getSize() > MAX_HELD_BYTES) {
      throw new RowException(
          "the workbook's texts or styles unpack to more than 64 MB, which is the limit; export it as CSV");
    }
  }

  /** Returns a part's name as the archive spells it, or null if there is none. */
  @Nullable String find(String name) {
    ZipEntry entry = entries.get(name);
    return entry == null ? null : entry.getName();
  }

  /** Opens a part, which is closed with the workbook. */
  XMLStreamReader open(String name) throws IOException, XMLStreamException {
    ZipEntry entry = entries.get(name);
    if (entry == null) {
      throw new ZipException(name + " is missing");
    }
    return parsers.createXMLStreamReader(zip.getInputStream(entry));
  }

  /** Returns the attributes of each such element in a small part, by their local names. */
  List<Map<String, String>> elements(String part, String element)
      throws IOException, XMLStreamException {
    var found = new ArrayList<Map<String, String>>();
    XMLStreamReader xml = open(part);
    requireSmall(requireNonNull(entries.get(part)));
    while (xml.hasNext()) {
      if (xml.next() == XMLStreamConstants.START_ELEMENT && xml.getLocalName().equals(element)) {
        var attributes = new HashMap<String, String>();
        for (int i = 0; i < xml.getAttributeCount(); i++) {
          attributes.put(xml.getAttributeLocalName(i), xml.getAttributeValue(i));
        }
        found.add(attributes);
      }
    }
    return found;
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
