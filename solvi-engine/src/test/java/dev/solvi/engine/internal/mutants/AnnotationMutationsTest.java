package dev.solvi.engine.internal.mutants;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.Check;
import dev.solvi.Rule;
import dev.solvi.Then;
import dev.solvi.engine.internal.bytecode.ClassTrees;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AnnotationMutationsTest {
  interface Catalog {
    @Check(hard = true, then = @Then(question = "lane", answer = "slow"))
    default boolean known() {
      return true;
    }

    @Rule(
        options = {"slow", "fast"},
        requires = "known",
        threshold = 0.8)
    default String lane() {
      return "fast";
    }
  }

  private static final class Definer extends ClassLoader {
    Definer() {
      super(Catalog.class.getClassLoader());
    }

    Class<?> define(byte[] bytes) {
      return defineClass(null, bytes, 0, bytes.length);
    }
  }

  private static String declared(Class<?> catalog) {
    try {
      Check check = catalog.getMethod("known").getAnnotation(Check.class);
      Rule rule = catalog.getMethod("lane").getAnnotation(Rule.class);
      List<String> forced = Stream.of(check.then()).map(Then::answer).toList();
      return "%s %s %s %s"
          .formatted(check.hard(), forced, List.of(rule.requires()), rule.threshold());
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(e);
    }
  }

  @Test
  void eachDeclarationIsChangedAlone() {
    ClassLoader loader = Catalog.class.getClassLoader();
    byte[] bytes =
        ClassTrees.bytes(loader, Catalog.class.getName().replace('.', '/') + ".class")
            .orElseThrow();
    var mutator = new ClassMutator(loader);

    assertThat(mutator.in(bytes))
        .filteredOn(mutant -> mutant.kind() == Mutant.Kind.CATALOG)
        .map(
            mutant ->
                mutant.change()
                    + ": "
                    + declared(new Definer().define(mutator.apply(bytes, mutant))))
        .containsExactly(
            "hard check known -> soft check: false [] [known] 0.8",
            "known forces lane = slow -> not forced: true [] [known] 0.8",
            "known forces lane = slow -> fast: true [fast] [known] 0.8",
            "lane requires known -> not required: true [slow] [] 0.8",
            "threshold 0.8 -> no threshold: true [slow] [known] 0.0");
  }
}
