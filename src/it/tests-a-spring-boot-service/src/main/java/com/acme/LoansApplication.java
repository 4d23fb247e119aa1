package com.acme;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.solvi.store.DecisionStore;
import dev.solvi.store.Recorder;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
public class LoansApplication {
  public static void main(String[] arguments) {
    SpringApplication.run(LoansApplication.class, arguments);
  }

  @Bean
  DecisionStore store(@Value("${loans.store}") String location) {
    return DecisionStore.open(location);
  }

  @Bean
  Recorder recorder(
      DecisionStore store, ObjectMapper mapper, ObjectProvider<HttpServletRequest> request) {
    return Recorder.strict(store)
        .withMapper(mapper)
        .taggingEvaluations(() -> request.getObject().getHeader(Recorder.EVALUATION_HEADER));
  }
}
