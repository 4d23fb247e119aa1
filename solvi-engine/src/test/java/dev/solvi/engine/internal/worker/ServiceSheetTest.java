package dev.solvi.engine.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class ServiceSheetTest extends ServiceBench {
  @Test
  void rowsArePostedAndMayExpectAnHttpStatus() throws IOException {
    Files.writeString(
        module.resolve("loans.cases.csv"),
        """
        solvi.url: http://127.0.0.1:${port}/decide
        name,score,zip,expected.outcome,case.status
        approved,700,00420,APPROVE,
        refused,-1,00420,,422
        """);

    run(URL, APPROVED).fails().says("loans.cases.csv:4", "expected HTTP 422", "2 passed");
    assertThat(requests).contains("POST /decide {\"score\":700,\"zip\":\"00420\"}");
  }
}
