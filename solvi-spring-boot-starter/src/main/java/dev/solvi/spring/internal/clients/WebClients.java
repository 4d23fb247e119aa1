package dev.solvi.spring.internal.clients;

import java.net.ConnectException;
import java.util.List;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.core.codec.Decoder;
import org.springframework.core.codec.Encoder;
import org.springframework.http.client.reactive.ClientHttpConnector;
import org.springframework.http.codec.CodecConfigurer;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;
import org.springframework.web.reactive.function.client.ExchangeFunction;
import org.springframework.web.reactive.function.client.ExchangeStrategies;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Mono;

/** Watches a {@code WebClient} in place, beneath its filters. */
final class WebClients {
  private static final String FUNCTION = "exchangeFunction";

  private WebClients() {}

  static Object watch(Object bean, HttpService service) {
    Object client = Reflection.targetOf(bean);
    ExchangeFunction present = Reflection.require(client, FUNCTION, ExchangeFunction.class);
    if (!(present instanceof WatchedExchangeFunction watched && watched.service().named())) {
      ExchangeFunction real =
          present instanceof WatchedExchangeFunction unnamed ? unnamed.real() : present;
      ExchangeStrategies strategies =
          Reflection.get(real, "strategies") instanceof ExchangeStrategies own
              ? own
              : ExchangeStrategies.withDefaults();
      Reflection.set(client, FUNCTION, new WatchedExchangeFunction(service, real, strategies));
      if (Reflection.get(real, "connector") instanceof ClientHttpConnector connector
          && Reflection.get(client, "builder") instanceof WebClient.Builder forMutate) {
        forMutate.clientConnector(noticing(connector, service.client()));
      }
    }
    return bean;
  }

  /** It is reached in a decision only by a copy of a client that nothing watches. */
  private static ClientHttpConnector noticing(ClientHttpConnector real, WatchedClient client) {
    return (method, uri, request) ->
        client.unrecorded(
            "a WebClient that mutate() made during the decision",
            () -> real.connect(method, uri, request));
  }

  static Object supply(Class<?> type, BeanFactory beans) {
    WebClient.Builder builder =
        WebClient.builder()
            .clientConnector(
                (method, uri, request) -> Mono.error(new ConnectException("A build has no server")))
            .codecs(codecs -> useTheProjectsMapper(codecs.defaultCodecs(), beans));
    return type == WebClient.class ? builder.build() : builder;
  }

  private static void useTheProjectsMapper(
      CodecConfigurer.DefaultCodecs codecs, BeanFactory beans) {
    ClassLoader loader = WebClient.class.getClassLoader();
    boolean third =
        ClassUtils.isPresent("tools.jackson.databind.ObjectMapper", loader)
            && ClassUtils.isPresent(
                "org.springframework.http.codec.json.JacksonJsonDecoder", loader);
    String jackson = third ? "Jackson" : "Jackson2";
    for (Class<?> kind : List.of(Decoder.class, Encoder.class)) {
      String name = jackson + "Json" + kind.getSimpleName();
      Object codec =
          ProjectMappers.madeWithOne(
              ClassUtils.resolveClassName("org.springframework.http.codec.json." + name, loader),
              beans);
      if (codec != null) {
        ReflectionUtils.invokeMethod(
            ClassUtils.getMethod(
                CodecConfigurer.DefaultCodecs.class, StringUtils.uncapitalize(name), kind),
            codecs,
            codec);
      }
    }
  }
}
