package com.acme.hotel;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.annotation.Transactional;

@Service
@ConditionalOnProperty("edited")
public class EditedDesk extends FrontDesk {
  @Override
  @Transactional(readOnly = true)
  public void readOnly(int n) {
    rooms.save(n);
  }

  @Override
  public void dropped(int n) {
    rooms.save(n);
  }

  @Override
  @Transactional
  public void added(int n) {
    rooms.save(n);
  }

  @Override
  @Transactional(isolation = Isolation.SERIALIZABLE)
  public void isolated(int n) {
    rooms.save(n);
  }

  @Override
  public void dirty(int n) {
    rooms.find(n).dirty = true;
  }

  @Override
  @Transactional(readOnly = true)
  public void dirtyReadOnly(int n) {
    rooms.find(n).dirty = true;
  }

  @Override
  public void lazy(int n) {
    rooms.find(n);
  }

  @Override
  @Transactional
  public void committed(int n) throws IOException {
    rooms.save(n);
    throw new IOException();
  }

  @Override
  @Transactional(rollbackFor = IOException.class)
  public void rolledBack(int n) throws IOException {
    rooms.save(n);
    throw new IOException();
  }

  @Override
  @Transactional
  public void joined(int n) {
    journal.joined(n);
  }

  @Override
  public void split(int n) {
    journal.joined(n);
    journal.joined(n + 1);
  }

  @Override
  public void leftOutside(int n) {
    template.executeWithoutResult(status -> rooms.save(n));
    rooms.delete(n);
  }

  @Override
  public void inATask(int n) {
    journal.laterWithoutOne(n).join();
  }

  @Override
  public void swapped(int n) {
    rooms.save(n);
    rooms.delete(n);
  }

  @Override
  @Transactional
  public void extracted(int n) {
    journal.joined(n);
  }

  @Override
  public void templated(int n) {
    template.executeWithoutResult(status -> rooms.save(n));
  }

  @Override
  @Transactional(timeout = 5, rollbackFor = InterruptedException.class)
  public void timed(int n) throws IOException {
    rooms.save(n);
    throw new IOException();
  }

  @Override
  @Transactional(readOnly = true)
  public void reader(int n) {
    rooms.find(n);
  }

  @Override
  @Transactional
  public void besideATask(int n) {
    var task = journal.later(n);
    rooms.delete(n);
    task.join();
  }

  @Override
  public void changedTooLate(int n) {
    requireNonNull(template.execute(status -> rooms.find(n))).dirty = true;
  }
}
