package com.acme.lending;

import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import java.math.BigDecimal;
import java.time.LocalDate;

@Entity
public class Loan {
  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  private Long id;

  @ManyToOne(fetch = FetchType.LAZY, optional = false)
  private Customer customer;

  private BigDecimal amount;
  private BigDecimal instalment;
  private LocalDate endsOn;

  protected Loan() {}

  Loan(Customer customer, BigDecimal amount, BigDecimal instalment, LocalDate endsOn) {
    this.customer = customer;
    this.amount = amount;
    this.instalment = instalment;
    this.endsOn = endsOn;
  }

  public Long getId() {
    return id;
  }

  public BigDecimal getInstalment() {
    return instalment;
  }

  public boolean isOpenOn(LocalDate day) {
    return endsOn.isAfter(day);
  }
}
