package com.acme.desk;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.annotation.PostConstruct;
import jakarta.validation.constraints.Max;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.stereotype.Service;
import org.springframework.validation.annotation.Validated;

@Service
@Validated
public class Quotes {
  public record Order(String name, int amount) {}

  public record Quote(int price, String json, LocalDate day, long grace) {}

  private final List<DeskApplication.Surcharge> surcharges;
  private final DeskApplication.Surcharge tithe;
  private final Tariff tariff;
  private final Clock clock;
  private ObjectMapper mapper;
  private int floor;

  @Autowired MeterRegistry meters;
  @Autowired Partner partner;
  @Autowired Caller caller;

  Quotes(
      List<DeskApplication.Surcharge> surcharges,
      @Qualifier("tithe") DeskApplication.Surcharge one,
      Tariff tariff,
      Clock clock) {
    this.surcharges = surcharges;
    this.tithe = one;
    this.tariff = tariff;
    this.clock = clock;
  }

  @Autowired
  void setMapper(ObjectMapper mapper) {
    this.mapper = mapper;
  }

  @PostConstruct
  void prepare() {
    floor = tariff.base() + tithe.on(100);
  }

  public Quote quote(Order order) throws JsonProcessingException {
    meters.counter("quotes").increment();
    int price = floor + surcharges.stream().mapToInt(each -> each.on(order.amount())).sum();
    return new Quote(
        price,
        mapper.writeValueAsString(new Terms(price)),
        LocalDate.now(clock),
        tariff.grace().toDays());
  }

  record Terms(int netPrice) {}

  public int capped(@Max(100) int amount, String reason) {
    return amount;
  }

  public int viaPartner(int amount) {
    return amount + partner.margin();
  }

  public int twice(int amount) {
    return viaPartner(amount) * 2 - caller.discount();
  }

  static int tabled() {
    return secret();
  }

  private static int secret() {
    return 1;
  }
}
