package com.acme.shop;

import java.util.List;
import org.springframework.data.jpa.repository.JpaRepository;

public interface Purchases extends JpaRepository<Purchase, Long>, Tallies {
  List<Purchase> large();
}
