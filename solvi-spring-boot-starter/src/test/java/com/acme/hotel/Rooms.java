package com.acme.hotel;

import jakarta.persistence.Id;
import org.springframework.stereotype.Service;

/** Stands for a repository. */
@Service
public class Rooms {
  public static class Room {
    @Id Integer id = 1;
    boolean dirty;
  }

  public Room find(int number) {
    return new Room();
  }

  public void save(int number) {}

  public void delete(int number) {}
}
