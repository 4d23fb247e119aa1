package dev.solvi.spring;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.Response;
import dev.solvi.internal.calls.Collaborator;
import dev.solvi.internal.calls.RecordedCall;
import dev.solvi.store.DecisionFilter;
import dev.solvi.store.DecisionStore;
import dev.solvi.store.Recorder;
import jakarta.persistence.LockModeType;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.Predicate;
import jakarta.persistence.criteria.Root;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.data.jpa.domain.Specification;
import org.springframework.data.jpa.repository.Lock;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.stereotype.Service;

/** What a record has of the question that a repository is asked, by which a re-run finds it. */
class RepositoryCallsTest {
  interface Rooms {
    int count(Specification<Object> which);
  }

  interface Declared {
    int plain();

    @Lock(LockModeType.PESSIMISTIC_WRITE)
    int locked();

    @Modifying
    int modifying();
  }

  record Above(int level) implements Specification<Object> {
    @Override
    public Predicate toPredicate(
        Root<Object> room, @Nullable CriteriaQuery<?> query, CriteriaBuilder is) {
      return is.gt(room.get("level"), level);
    }
  }

  record Below(int level) implements Specification<Object> {
    @Override
    public Predicate toPredicate(
        Root<Object> room, @Nullable CriteriaQuery<?> query, CriteriaBuilder is) {
      return is.lt(room.get("level"), level);
    }
  }

  @Service
  static class Floors {
    int top = 7;
  }

  @TempDir Path folder;

  private static Specification<Object> on(int level) {
    return (room, query, is) -> is.equal(room.get("level"), level);
  }

  private static Specification<Object> renamed(int floor) {
    return (root, unused, builder) -> builder.equal(root.get("level"), floor);
  }

  private static Specification<Object> edited(int level) {
    return (room, query, is) -> is.notEqual(room.get("level"), level);
  }

  private List<JsonNode> recorded(List<Specification<Object>> asked) {
    try (DecisionStore store = DecisionStore.open(folder.resolve("prod.jsonl").toString())) {
      Recorder recorder = Recorder.strict(store);
      Rooms rooms = recorder.watch(Rooms.class, which -> 1);
      int unused =
          recorder.record("rooms", Map.of(), () -> asked.stream().mapToInt(rooms::count).sum());
      try (Stream<Response> all = store.read(DecisionFilter.all())) {
        return RecordedCall.allOf(all.findFirst().orElseThrow()).stream()
            .map(RecordedCall::arguments)
            .toList();
      }
    }
  }

  @Test
  void specificationsDifferByTheirCodeTheirValuesAndHowTheyAreJoined() {
    List<JsonNode> arguments =
        recorded(
            List.of(
                on(1),
                on(2),
                edited(1),
                new Above(1),
                new Above(2),
                new Below(1),
                Specification.not(on(1)),
                on(1).and(on(2)),
                on(1).or(on(2)),
                on(1).and(edited(2))));

    assertThat(arguments).hasSize(10).doesNotHaveDuplicates();
    assertThat(arguments.toString()).doesNotContain("@opaque");
  }

  @Test
  void theNamesInASpecificationDoNotCount() {
    List<JsonNode> arguments = recorded(List.of(on(1).or(on(2)), renamed(1).or(renamed(2))));

    assertThat(arguments.get(0)).isEqualTo(arguments.get(1));
  }

  @Test
  void aBeanInASpecificationIsLeftAlone() {
    var floors = new Floors();

    assertThat(
            recorded(List.of((room, query, is) -> is.equal(room.get("level"), floors.top)))
                .toString())
        .contains("@opaque")
        .doesNotContain("top");
  }

  @Test
  void aLockAndAModificationArePartOfAQuery() {
    var repository = new Collaborator("declared", Declared.class);

    assertThat(
            Stream.of(Declared.class.getMethods())
                .map(method -> repository.method(method).declaration()))
        .hasSize(3)
        .doesNotHaveDuplicates();
  }
}
