package com.acme.hotel;

import java.io.IOException;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
@ConditionalOnProperty(name = "edited", havingValue = "false", matchIfMissing = true)
public class RecordedDesk extends FrontDesk {
  @Override
  @Transactional
  public void readOnly(int n) {
    rooms.save(n);
  }

  @Override
  @Transactional
  public void dropped(int n) {
    rooms.save(n);
  }

  @Override
  public void added(int n) {
    rooms.save(n);
  }

  @Override
  @Transactional
  public void isolated(int n) {
    rooms.save(n);
  }

  @Override
  @Transactional
  public void dirty(int n) {
    rooms.find(n).dirty = true;
  }

  @Override
  @Transactional
  public void dirtyReadOnly(int n) {
    rooms.find(n).dirty = true;
  }

  @Override
  @Transactional(readOnly = true)
  public void lazy(int n) {
    rooms.find(n);
  }

  @Override
  @Transactional(rollbackFor = IOException.class)
  public void committed(int n) throws IOException {
    rooms.save(n);
    throw new IOException();
  }

  @Override
  @Transactional
  public void rolledBack(int n) throws IOException {
    rooms.save(n);
    throw new IOException();
  }

  @Override
  @Transactional
  public void joined(int n) {
    journal.apart(n);
  }

  @Override
  @Transactional
  public void split(int n) {
    journal.joined(n);
    journal.joined(n + 1);
  }

  @Override
  public void leftOutside(int n) {
    template.executeWithoutResult(
        status -> {
          rooms.save(n);
          rooms.delete(n);
        });
  }

  @Override
  public void inATask(int n) {
    journal.later(n).join();
  }

  @Override
  public void swapped(int n) {
    rooms.delete(n);
    rooms.save(n);
  }

  @Override
  @Transactional
  public void extracted(int n) {
    rooms.save(n);
  }

  @Override
  @Transactional
  public void templated(int n) {
    rooms.save(n);
  }

  @Override
  @Transactional
  public void timed(int n) throws IOException {
    rooms.save(n);
    throw new IOException();
  }

  @Override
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
    template.executeWithoutResult(status -> rooms.find(n).dirty = true);
  }
}
