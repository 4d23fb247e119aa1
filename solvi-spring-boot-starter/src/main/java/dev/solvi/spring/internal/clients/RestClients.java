package dev.solvi.spring.internal.clients;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.http.client.ClientHttpRequestFactory;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestOperations;
import org.springframework.web.client.RestTemplate;

/**
 * Watches {@code RestTemplate} and {@code RestClient} in place, so that an HTTP interface that was
 * made from one is watched too. Neither shows the factory beneath its interceptors.
 */
final class RestClients {

  private RestClients() {}

  static Object watch(Object bean, HttpService service) {
    Object client = Reflection.targetOf(bean);
    if (client instanceof RestTemplate template) {
      WatchedRequestFactory watched = watched(template, "requestFactory", service);
      if (watched != null) {
        template.setRequestFactory(watched.inTheRealOnesClass());
      }
    } else {
      WatchedRequestFactory watched = watched(client, "clientRequestFactory", service);
      if (watched != null) {
        Reflection.set(client, "clientRequestFactory", watched);
        Reflection.set(client, "interceptingRequestFactory", null);
        Reflection.set(
            requireNonNull(Reflection.get(client, "builder")), "requestFactory", watched);
      }
    }
    return bean;
  }

  static @Nullable Object supply(Class<?> type, BeanFactory beans)
      throws ReflectiveOperationException {
    if (type.getSimpleName().equals("RestTemplateBuilder")) {
      Object builder =
          org.springframework.beans.BeanUtils.instantiateClass(
              type.getConstructors()[0],
              java.lang.reflect.Array.newInstance(
                  type.getConstructors()[0].getParameterTypes()[0].getComponentType(), 0));
      return type.getMethod("messageConverters", Collection.class)
          .invoke(builder, converters(beans));
    }
    List<HttpMessageConverter<?>> converters = converters(beans);
    Consumer<List<HttpMessageConverter<?>>> replace =
        usual -> {
          usual.clear();
          usual.addAll(converters);
        };
    if (type == RestTemplate.class || type == RestOperations.class) {
      var template = new RestTemplate();
      replace.accept(template.getMessageConverters());
      return template;
    }
    RestClient.Builder builder =
        RestClient.builder()
            .messageConverters(replace)
            .requestFactory(new SimpleClientHttpRequestFactory());
    return type == RestClient.Builder.class
        ? builder
        : type == RestClient.class ? builder.build() : null;
  }

  /**
   * Returns the converters that Spring Boot gives a builder: the usual, on the project's mapper.
   */
  private static List<HttpMessageConverter<?>> converters(BeanFactory beans) {
    var converters = new ArrayList<HttpMessageConverter<?>>();
    for (HttpMessageConverter<?> usual : new RestTemplate().getMessageConverters()) {
      boolean json =
          usual
              .getClass()
              .getSimpleName()
              .matches("(MappingJackson2|JacksonJson)HttpMessageConverter");
      Object own = json ? ProjectMappers.madeWithOne(usual.getClass(), beans) : null;
      converters.add(own == null ? usual : (HttpMessageConverter<?>) own);
    }
    // Spring Boot also puts XML last, so that an object is sent as JSON.
    converters.sort(
        java.util.Comparator.comparing(each -> each.getClass().getSimpleName().contains("Xml")));
    return converters;
  }

  /** Returns null if the factory is watched under a client's name already. */
  private static @Nullable WatchedRequestFactory watched(
      Object owner, String field, HttpService service) {
    ClientHttpRequestFactory factory =
        Reflection.require(owner, field, ClientHttpRequestFactory.class);
    WatchedRequestFactory before = WatchedRequestFactory.of(factory);
    return before != null && before.service().named()
        ? null
        : new WatchedRequestFactory(service, before == null ? factory : before.real());
  }
}
