package com.acme.lending;

import com.acme.lending.LoanService.Application;
import com.acme.lending.LoanService.Decision;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
class LoanController {
  private final LoanService service;

  LoanController(LoanService service) {
    this.service = service;
  }

  @PostMapping("/applications")
  Decision apply(@RequestBody Application application) {
    return service.decide(application);
  }
}
