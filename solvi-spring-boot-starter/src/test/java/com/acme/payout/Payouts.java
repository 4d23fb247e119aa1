package com.acme.payout;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import java.util.UUID;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.GeneratedKeyHolder;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.client.RestClient;

/** The property {@code edit} stands for an edit of this code. */
@Service
public class Payouts {
  record Score(int score) {}

  record Payment(UUID reference, BigDecimal amount, LocalDate due) {}

  record Paid(long id, BigDecimal amount) {}

  private final JdbcClient jdbc;
  private final KafkaTemplate<Object, Object> kafka;
  private final RestClient bureau;
  private final RestClient payments;
  private final String edit;

  Payouts(
      JdbcClient jdbc,
      KafkaTemplate<Object, Object> kafka,
      RestClient.Builder builder,
      @Value("${partner.url}") String url,
      @Value("${edit:}") String edit) {
    this.jdbc = jdbc;
    this.kafka = kafka;
    this.bureau = RestClient.create(url);
    this.payments = builder.baseUrl(url).defaultHeader("Authorization", "Basic s3cret").build();
    this.edit = edit;
  }

  @Transactional
  public String pay(int account) {
    BigDecimal amount =
        jdbc.sql("select * from account where id " + (edit.equals("sql") ? ">=" : "=") + " ?")
            .param(account)
            .query(
                (rs, row) ->
                    rs.getBigDecimal(
                        edit.equals("mapper")
                            ? "ceiling"
                            : edit.equals("column") ? "bonus" : "balance"))
            .single();
    if (bureau.get().uri("/score/{id}", account).retrieve().body(Score.class).score() < 700) {
      return "REFUSED";
    }
    BigDecimal sent = edit.equals("body") ? amount.add(BigDecimal.ONE) : amount;
    Map<?, ?> receipt =
        payments
            .post()
            .uri("/payments")
            .body(
                new Payment(
                    UUID.randomUUID(), sent, LocalDate.now(java.time.ZoneId.systemDefault())))
            .retrieve()
            .body(Map.class);
    var keys = new GeneratedKeyHolder();
    jdbc.sql("insert into payout (amount, made) values (?, ?)")
        .params(amount, Instant.now())
        .update(keys, "id");
    if (!edit.equals("send")) {
      var unused = kafka.send("paid", new Paid(keys.getKey().longValue(), amount));
    }
    return receipt.get("id") + "/" + keys.getKey();
  }
}
