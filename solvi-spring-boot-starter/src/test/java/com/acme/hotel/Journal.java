package com.acme.hotel;

import java.util.concurrent.CompletableFuture;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.scheduling.annotation.Async;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

@Service
public class Journal {
  @Autowired Rooms rooms;

  @Transactional(propagation = Propagation.REQUIRES_NEW)
  public void apart(int number) {
    rooms.save(number);
  }

  @Transactional
  public void joined(int number) {
    rooms.save(number);
  }

  @Async
  @Transactional
  public CompletableFuture<Integer> later(int number) {
    rooms.save(number);
    return CompletableFuture.completedFuture(number);
  }

  @Async
  public CompletableFuture<Integer> laterWithoutOne(int number) {
    rooms.save(number);
    return CompletableFuture.completedFuture(number);
  }
}
