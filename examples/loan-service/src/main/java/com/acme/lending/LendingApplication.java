package com.acme.lending;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;

@SpringBootApplication
@ConfigurationPropertiesScan
public class LendingApplication {
  public static void main(String[] arguments) {
    SpringApplication.run(LendingApplication.class, arguments);
  }
}
