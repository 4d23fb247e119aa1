package dev.solvi.engine.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Puts data into a page that needs no other file, and may not use the network. */
public final class HtmlTemplate {
  /**
   * Scripts build the page from text nodes, and the browser is told to refuse them anything else.
   */
  private static final String POLICY =
      "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'";

  private HtmlTemplate() {}

  /**
   * Returns the page with the named style sheets and scripts, which find the JSON in {@code data}.
   */
  public static String page(String title, String json, List<String> assets) throws IOException {
    var page = new StringBuilder("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n");
    page.append("<meta http-equiv=\"Content-Security-Policy\" content=\"" + POLICY + "\">\n");
    page.append("<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
    page.append("<title>").append(title.replace("&", "&amp;").replace("<", "&lt;"));
    page.append("</title>\n<style>\n");
    append(page, assets, ".css");
    page.append(
        "</style>\n<body>\n<noscript>This page needs JavaScript. A CI server may forbid that; then download the file and open it.</noscript>\n");
    page.append("<script type=\"application/json\" id=\"data\">").append(inert(json));
    page.append("</script>\n<script>\n'use strict';\n");
    append(page, assets, ".js");
    return page.append("</script>\n</body>\n</html>\n").toString();
  }

  /** Returns the same JSON without the one character that could end or open an element. */
  public static String inert(String json) {
    return json.replace("<", "\\u003c");
  }

  private static void append(StringBuilder page, List<String> assets, String type)
      throws IOException {
    for (String asset : assets) {
      if (asset.endsWith(type)) {
        try (InputStream in =
            HtmlTemplate.class.getResourceAsStream("/dev/solvi/engine/pages/" + asset)) {
          page.append(new String(requireNonNull(in, asset).readAllBytes(), UTF_8));
        }
      }
    }
  }
}
