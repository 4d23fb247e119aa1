package com.acme.lending;

import java.math.BigDecimal;
import org.springframework.boot.context.properties.ConfigurationProperties;

/** The share of a customer's income that all instalments together may take. */
@ConfigurationProperties("loans")
record LoanProperties(BigDecimal maxDebtShare) {}
