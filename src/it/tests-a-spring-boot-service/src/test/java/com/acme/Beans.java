package com.acme;

import com.fasterxml.jackson.databind.ObjectMapper;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ApplicationContext;

/** Hands the application's beans to case files. */
public class Beans {
  private static final ApplicationContext CONTEXT =
      new SpringApplicationBuilder(LoansApplication.class).web(WebApplicationType.NONE).run();

  public static Pricing pricing() {
    return CONTEXT.getBean(Pricing.class);
  }

  public static ObjectMapper mapper() {
    return CONTEXT.getBean(ObjectMapper.class);
  }
}
