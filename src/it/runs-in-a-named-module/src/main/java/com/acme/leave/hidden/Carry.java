package com.acme.leave.hidden;

class Carry {
  record Balance(int days, int cap) {}

  static int over(Balance balance) {
    return Math.min(balance.days(), balance.cap());
  }
}
