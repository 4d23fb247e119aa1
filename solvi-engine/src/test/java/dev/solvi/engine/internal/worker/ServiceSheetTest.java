package dev.solvi.engine.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class ServiceSheetTest extends ServiceFixture {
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

  private FinishedGoal sheet(String rows) throws IOException {
    Files.writeString(
        module.resolve("loans.cases.csv"), "solvi.url: http://127.0.0.1:${port}/decide\n" + rows);
    return run(URL, APPROVED);
  }

  @Test
  void aCellThatIsJsonIsSentAsJson() throws IOException {
    replies(200, "{'outcome': 'APPROVE', 'zip': '10115', 'tags': ['a']}");

    sheet(
            """
            items,buyer.zip,host,expected.zip,expected.tags
            "[1, 2]","\""10115\""",192.168.100.200,"\""10115\""","[""a""]"
            """)
        .passes();

    assertThat(requests)
        .contains(
            "POST /decide {\"items\":[1,2],\"buyer\":{\"zip\":\"10115\"},\"host\":\"192.168.100.200\"}");
  }

  @Test
  void aNumberIsReadAsItsColumnShowsAndNotSentIfThatIsUnclear() throws IOException {
    sheet("amount;expected.outcome\n1.234,50;APPROVE\n1,250;APPROVE\n").passes();
    assertThat(requests)
        .contains("POST /decide {\"amount\":1234.50}", "POST /decide {\"amount\":1.250}");

    requests.clear();
    sheet("amount;case.status\n1,250;200\n").fails().says("column 'amount'", "set solvi.decimal");
    assertThat(requests).noneMatch(request -> request.contains("amount"));
  }

  @Test
  void aColumnThatLooksCheckedIsNotSentAsAnInput() throws IOException {
    sheet("score,expected.outcome,Expected Fee\n700,APPROVE,99\n")
        .fails()
        .says("did you mean 'expected.Fee'");
    sheet("score,expected.outcome,status\n700,APPROVE,201\n")
        .fails()
        .says("did you mean 'case.status'");
    sheet("state.status,state.expected_on,expected.outcome\nNEW,Monday,APPROVE\n").passes();
  }

  @Test
  void aHeaderIsATextWhateverItLooksLike() throws IOException {
    service =
        (exchange, state) ->
            reply(
                exchange,
                200,
                "{'outcome': 'APPROVE', 'tenant': 't"
                    + exchange.getRequestHeaders().getFirst("X-Tenant")
                    + "'}");

    sheet("solvi.headers.X-Tenant: 42\nscore,expected.tenant\n700,t42\n").passes();
  }

  @Test
  void aDottedColumnChecksOneMemberOfAnObject() throws IOException {
    replies(200, "{'outcome': 'APPROVE', 'data': {'id': 7, 'fee': 4.50}}");

    sheet("score,expected.data.fee\n700,4.50\n").passes();
    sheet("score,expected.data.fee\n700,4.60\n").fails().says("data.fee: expected 4.60, got 4.50");
  }
}
