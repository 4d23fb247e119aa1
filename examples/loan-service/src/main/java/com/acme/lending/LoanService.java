package com.acme.lending;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
public class LoanService {
  public enum Outcome {
    APPROVED,
    UNDER_AGE,
    LOW_SCORE,
    UNAFFORDABLE
  }

  public record Application(long customerId, BigDecimal amount, int months) {}

  public record Decision(Outcome outcome, Long loanId) {}

  private final CustomerRepository customers;
  private final LoanRepository loans;
  private final BureauClient bureau;
  private final LoanProperties properties;

  LoanService(
      CustomerRepository customers,
      LoanRepository loans,
      BureauClient bureau,
      LoanProperties properties) {
    this.customers = customers;
    this.loans = loans;
    this.bureau = bureau;
    this.properties = properties;
  }

  @Transactional
  public Decision decide(Application application) {
    LocalDate today = LocalDate.now();
    Customer customer = customers.findById(application.customerId()).orElseThrow();
    customer.setLastAppliedOn(today);

    if (customer.getBornOn().plusYears(18).isAfter(today)) {
      return new Decision(Outcome.UNDER_AGE, null);
    }
    if (bureau.score(customer.getTaxNumber()) < 620) {
      return new Decision(Outcome.LOW_SCORE, null);
    }
    BigDecimal instalment =
        application.amount().divide(BigDecimal.valueOf(application.months()), 2, RoundingMode.UP);
    BigDecimal debt =
        customer.getLoans().stream()
            .filter(loan -> loan.isOpenOn(today))
            .map(Loan::getInstalment)
            .reduce(instalment, BigDecimal::add);
    if (debt.compareTo(customer.getMonthlyIncome().multiply(properties.maxDebtShare())) > 0) {
      return new Decision(Outcome.UNAFFORDABLE, null);
    }
    BigDecimal amount = application.amount().add(fee(application));
    Loan loan =
        loans.save(new Loan(customer, amount, instalment, today.plusMonths(application.months())));
    return new Decision(Outcome.APPROVED, loan.getId());
  }

  private static BigDecimal fee(Application application) {
    return BigDecimal.valueOf(application.months() > 36 ? 150 : 90);
  }
}
