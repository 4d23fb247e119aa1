package com.acme;

import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

@RestController
class Offers {
  private final Pricing pricing;
  private final String token;

  Offers(Pricing pricing, @Value("${loans.token}") String token) {
    this.pricing = pricing;
    this.token = token;
  }

  @PostMapping("/offers")
  Pricing.Offer offer(
      @RequestHeader("Authorization") String authorization,
      @RequestHeader("X-Tenant") String tenant,
      @RequestBody Pricing.Loan loan) {
    if (!authorization.equals("Bearer " + token)) {
      throw new ResponseStatusException(HttpStatus.UNAUTHORIZED);
    }
    if (loan.amount() == null) {
      throw new ResponseStatusException(HttpStatus.UNPROCESSABLE_ENTITY, "no amount for " + tenant);
    }
    return pricing.offer(loan);
  }
}
