package dev.solvi.internal.calls;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Index;
import jakarta.persistence.Table;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each holder has one version of an entity. */
class StoredNamesTest {
  interface Recorded {
    @Entity
    class Loan {
      int netAmount;
    }
  }

  interface Grown {
    @Entity
    @Table(name = "LOAN", indexes = @Index(name = "by_amount", columnList = "net_amount"))
    class Loan {
      @Column(name = "net_amount", precision = 9)
      int netAmount;

      @Column(name = "fee_cents")
      int fee;
    }
  }

  interface OtherColumn {
    @Entity
    class Loan {
      @Column(name = "gross_amount")
      int netAmount;
    }
  }

  interface OtherTable {
    @Entity
    @Table(name = "old_loans")
    class Loan {
      int netAmount;
    }
  }

  private static final UnseenCode THEN = UnseenCode.ofEntity(Recorded.Loan.class).orElseThrow();

  private static Map<String, String> digestsOf(Class<?> today) {
    String scope = THEN.scope().replace(Recorded.Loan.class.getName(), today.getName());
    return UnseenCode.find(scope, today.getClassLoader()).orElseThrow().digests();
  }

  @Test
  void anotherTableOrColumnIsAnEdit() {
    assertThat(digestsOf(OtherColumn.Loan.class)).isNotEqualTo(THEN.digests());
    assertThat(digestsOf(OtherTable.Loan.class)).isNotEqualTo(THEN.digests());
  }

  @Test
  void aNewColumnAnIndexOrADefaultThatIsSpeltOutIsNone() {
    assertThat(digestsOf(Grown.Loan.class)).isEqualTo(THEN.digests());
  }
}
