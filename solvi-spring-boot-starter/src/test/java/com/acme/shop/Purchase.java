package com.acme.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;

@Entity
public class Purchase {
  @Id @GeneratedValue Long id;

  @ManyToOne(fetch = FetchType.LAZY)
  Account account;

  int price;

  Purchase() {}

  Purchase(Account account, int price) {
    this.account = account;
    this.price = price;
  }
}
