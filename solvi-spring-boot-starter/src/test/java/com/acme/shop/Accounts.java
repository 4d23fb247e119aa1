package com.acme.shop;

import org.springframework.data.jpa.repository.JpaRepository;

public interface Accounts extends JpaRepository<Account, Long> {
  default int balanceOf(long id) {
    return findById(id).map(account -> account.balance).orElse(0);
  }
}
