package com.acme.shop;

import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Column;
import jakarta.persistence.Converter;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityListeners;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.PrePersist;

@Entity
@EntityListeners(Purchase.Stamping.class)
public class Purchase {
  public static class Stamping {
    @PrePersist
    void stamp(Purchase purchase) {
      Revision.is(Revision.NUMBER);
    }
  }

  @Converter(autoApply = true)
  public static class Letters implements AttributeConverter<Character, String> {
    @Override
    public String convertToDatabaseColumn(Character letter) {
      Revision.is(Revision.NUMBER);
      return String.valueOf(letter);
    }

    @Override
    public Character convertToEntityAttribute(String text) {
      return text.charAt(0);
    }
  }

  @Id @GeneratedValue Long id;

  @ManyToOne(fetch = FetchType.LAZY)
  @JoinColumn(name = "buyer_key")
  Account account;

  @Column(updatable = false)
  int price;

  Purchase() {}

  Purchase(Account account, int price) {
    this.account = account;
    this.price = price;
  }
}
