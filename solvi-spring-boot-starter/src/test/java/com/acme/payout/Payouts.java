package com.acme.payout;

import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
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

  /** It works on a thread that solvi does not know, with times that depend on the default zone. */
  public int remind(String reference, Instant due) throws InterruptedException {
    var score = new ArrayBlockingQueue<Integer>(1);
    var unused =
        CompletableFuture.runAsync(
            () -> {
              try {
                if (!edit.equals("stray")) {
                  jdbc.sql("insert into reminder (reference, due, noon, today) values (?, ?, ?, ?)")
                      .params(
                          reference,
                          Timestamp.from(due),
                          Timestamp.valueOf("2026-03-01 12:00:00"),
                          new java.sql.Date(due.toEpochMilli()))
                      .update();
                  kafka.send("reminded", reference).join();
                }
                score.add(
                    bureau
                        .get()
                        .uri("/score/{id}", reference)
                        .retrieve()
                        .body(Score.class)
                        .score());
              } finally {
                score.offer(0);
              }
            });
    return score.take();
  }
}
