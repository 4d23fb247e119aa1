package com.acme.hotel;

import jakarta.validation.ConstraintViolationException;
import java.util.Set;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.server.ResponseStatusException;

public final class Refusals {
  @ResponseStatus(HttpStatus.NOT_FOUND)
  static class NoRoom extends RuntimeException {}

  @ResponseStatus(code = HttpStatus.BAD_GATEWAY)
  static class Outage extends RuntimeException {}

  private Refusals() {}

  public static int book(int room) {
    return switch (room) {
      case 2 -> throw new NoRoom();
      case 3 -> throw new ResponseStatusException(HttpStatus.CONFLICT);
      case 4 -> throw new ConstraintViolationException(Set.of());
      case 5 -> throw new Outage();
      case 6 -> throw new ResponseStatusException(HttpStatus.INTERNAL_SERVER_ERROR);
      default -> 1;
    };
  }
}
