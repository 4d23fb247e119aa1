package com.acme;

import java.util.Locale;

public class Router {
  public String route(String text) {
    String said = text.toLowerCase(Locale.ROOT);
    if (said.contains("later")) {
      return "callback";
    }
    return said.startsWith("yes") || said.startsWith("हाँ") ? "accept_price" : "human";
  }
}
