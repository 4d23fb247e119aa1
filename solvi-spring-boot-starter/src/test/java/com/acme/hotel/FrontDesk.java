package com.acme.hotel;

import java.io.IOException;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.transaction.support.TransactionTemplate;

/** Each method is recorded. */
public abstract class FrontDesk {
  @Autowired Rooms rooms;
  @Autowired Journal journal;
  @Autowired TransactionTemplate template;

  public abstract void readOnly(int n);

  public abstract void dropped(int n);

  public abstract void added(int n);

  public abstract void isolated(int n);

  public abstract void dirty(int n);

  public abstract void dirtyReadOnly(int n);

  public abstract void lazy(int n);

  public abstract void committed(int n) throws IOException;

  public abstract void rolledBack(int n) throws IOException;

  public abstract void joined(int n);

  public abstract void split(int n);

  public abstract void leftOutside(int n);

  public abstract void inATask(int n);

  public abstract void swapped(int n);

  public abstract void extracted(int n);

  public abstract void templated(int n);

  public abstract void timed(int n) throws IOException;

  public abstract void reader(int n);

  public abstract void besideATask(int n);

  public abstract void changedTooLate(int n);
}
