package dev.solvi.spring.internal.clients;

import dev.solvi.internal.bytecode.Proxies;
import java.io.IOException;
import java.net.URI;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;
import org.springframework.http.client.ClientHttpRequest;
import org.springframework.http.client.ClientHttpRequestFactory;

/**
 * Stands beneath a client's interceptors. Outside a decision it gives the real factory's requests.
 */
record WatchedRequestFactory(HttpService service, ClientHttpRequestFactory real)
    implements ClientHttpRequestFactory, MethodInterceptor {

  /** Returns a factory's watcher, if it has one. */
  static @Nullable WatchedRequestFactory of(ClientHttpRequestFactory factory) {
    return factory instanceof WatchedRequestFactory watched
        ? watched
        : Reflection.adviceOf(factory, WatchedRequestFactory.class);
  }

  /** Applications cast what {@code getRequestFactory()} gives, to set a time-out. */
  ClientHttpRequestFactory inTheRealOnesClass() {
    return Proxies.obstacle(real.getClass()).isPresent() || real.getClass().isHidden()
        ? this
        : (ClientHttpRequestFactory) Reflection.advised(real, this);
  }

  @Override
  public ClientHttpRequest createRequest(URI uri, HttpMethod method) throws IOException {
    return WatchedClient.inADecision()
            || (method.equals(HttpMethod.GET) && WatchedClient.mayBeInADecision())
        ? new WatchedRequest(service, real, uri, method)
        : service.client().withServer(() -> real.createRequest(uri, method));
  }

  @Override
  public @Nullable Object invoke(MethodInvocation invocation) throws Throwable {
    Object[] arguments = invocation.getArguments();
    return invocation.getMethod().getName().equals("createRequest") && arguments.length == 2
        ? createRequest((URI) arguments[0], (HttpMethod) arguments[1])
        : invocation.proceed();
  }
}
