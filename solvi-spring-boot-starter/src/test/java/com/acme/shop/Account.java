package com.acme.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.NamedQuery;
import jakarta.persistence.OneToMany;
import jakarta.persistence.PreUpdate;
import jakarta.persistence.Version;
import java.util.ArrayList;
import java.util.List;

@Entity
@NamedQuery(name = "Purchase.large", query = "select p from Purchase p where p.price > 20")
public class Account {
  @Id Long id;
  @Version Integer version;
  int balance;
  int updates;

  @OneToMany(mappedBy = "account")
  List<Purchase> purchases = new ArrayList<>();

  Account() {}

  Account(long id, int balance) {
    this.id = id;
    this.balance = balance;
  }

  @PreUpdate
  void count() {
    Revision.is(Revision.NUMBER);
    updates++;
  }
}
