package com.acme.lending;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.OneToMany;
import jakarta.persistence.Version;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

@Entity
public class Customer {
  @Id private Long id;
  @Version private int version;
  private String taxNumber;
  private LocalDate bornOn;
  private BigDecimal monthlyIncome;
  private LocalDate lastAppliedOn;

  @OneToMany(mappedBy = "customer")
  private List<Loan> loans = new ArrayList<>();

  protected Customer() {}

  public String getTaxNumber() {
    return taxNumber;
  }

  public LocalDate getBornOn() {
    return bornOn;
  }

  public BigDecimal getMonthlyIncome() {
    return monthlyIncome;
  }

  public List<Loan> getLoans() {
    return loans;
  }

  public void setLastAppliedOn(LocalDate day) {
    lastAppliedOn = day;
  }
}
