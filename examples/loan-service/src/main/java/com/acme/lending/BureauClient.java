package com.acme.lending;

import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClient;

@Component
class BureauClient {
  record Report(int score) {}

  private final RestClient http;

  BureauClient(RestClient.Builder builder, @Value("${bureau.url}") String url) {
    this.http = builder.baseUrl(url).build();
  }

  int score(String taxNumber) {
    return http.get().uri("/reports/{taxNumber}", taxNumber).retrieve().body(Report.class).score();
  }
}
