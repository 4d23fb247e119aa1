package dev.solvi.regions.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.SolverRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What collaborators and loggers seldom do counts for a proof too. */
class UnusualCollaboratorsTest {
  private static final String TYPES =
      """
      @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @interface Id {}
      static class Loan { @Id Long id; int amount; Loan() {} Loan(Long id, int amount) { this.id = id; this.amount = amount; } }
      record Order(Long id, int amount, List<String> tags) {}
      interface Loans { Loan save(Loan loan); Loan find(long id); List<Loan> saveAll(List<Loan> loans); }
      interface Orders { Order save(Order order); int count(); void delete(); }
      static final java.util.logging.Logger LOG = java.util.logging.Logger.getAnonymousLogger();
      static { LOG.setUseParentHandlers(false); }
      final Loans loans; final Orders orders;
      Desk(Loans loans, Orders orders) { this.loans = loans; this.orders = orders; }
      """;

  @TempDir Path temp;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          different  | int decide(int n) { try { return orders.count(); } catch (Exception e) { return n; } }  | Exception | Throwable
          different  | int decide() { int n; try { n = orders.count(); } catch (Throwable e) { orders.delete(); throw e; } return n; } | Throwable | RuntimeException
          equivalent | int decide(int n) { try { return orders.count() + n; } finally { orders.delete(); } } | + n | - -n
          different  | Long decide(int n) { var o = new Order(null, n, List.of()); o = orders.save(o); return o.id(); } | o = orders | orders
          different  | int decide(long id) { var l = new Loan(id, 1); l = loans.save(l); return l.amount; } | l = loans | loans
          different  | void decide(Loan l) { l = loans.save(l); l.amount = 2; } | l = loans | loans
          different  | int decide(long id) { var l = List.of(new Loan(id, 1)); l = loans.saveAll(l); return l.get(0).amount; } | l = loans | loans
          equivalent | Long decide(int n) { var l = new Loan(null, n); l = loans.save(l); return l.id; } | l = loans.save | loans.save
          equivalent | int decide(long id) { var l = loans.find(id); l.amount++; l = loans.save(l); return l.amount; } | ; l = loans | ; loans
          equivalent | Order decide(int n) { return orders.save(new Order(null, n + 1, List.of())); } | n + 1 | 1 + n
          equivalent | int decide(long id, int n) { var l = loans.save(new Loan(id, 1)); l.amount = n + 1; return loans.save(l).amount; } | n + 1 | 1 + n
          equivalent | int decide(long id, int n) { loans.saveAll(List.of(new Loan(id, n + 1))); return n; } | n + 1 | 1 + n
          different  | int decide(int n) { int d = n % 7919 == 17 ? 1 : 2; LOG.info(() -> "per " + 9 / d); return n; } | ? 1 | ? 0
          equivalent | int decide(int n) { int d = n + 1; LOG.info(() -> "got " + d); return n; } | got | has
          """)
  void aComparisonTriesIt(String verdict, String method, String from, String to)
      throws IOException {
    assertThat(method).containsOnlyOnce(from);
    TestProject earlier = TestProject.desk(temp, TYPES + method);
    TestProject current = TestProject.desk(temp, TYPES + method.replace(from, to));

    current.run(new SolverRequest.Compare(EarlierBuildFiles.of(List.of(earlier.classes))));

    JsonNode report =
        new ObjectMapper().readTree(current.layout.results().resolve("compare.json").toFile());
    assertThat(report.get("verdict").asText()).as("%s", report).isEqualTo(verdict);
  }

  @Test
  void itAddsNoRegion() {
    var regions =
        TestProject.desk(
                temp,
                TYPES
                    + "Order decide(int n) { try { return orders.save(new Order(null, n, List.of())); } finally { orders.delete(); } }")
            .decompose();

    assertThat(regions.gaps()).isEmpty();
    assertThat(regions.regions()).hasSize(1);
  }
}
