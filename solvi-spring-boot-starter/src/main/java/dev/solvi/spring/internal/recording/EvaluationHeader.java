package dev.solvi.spring.internal.recording;

import dev.solvi.store.Recorder;
import java.lang.reflect.Method;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;

/** Reads the header by which solvi marks its own test requests. */
final class EvaluationHeader {
  /** By reflection, so that the starter needs no servlet API. */
  private static final ClassValue<Optional<Method>> GET_HEADER =
      new ClassValue<>() {
        @Override
        protected Optional<Method> computeValue(Class<?> request) {
          return Optional.ofNullable(ReflectionUtils.findMethod(request, "getHeader", String.class))
              .filter(Method::trySetAccessible);
        }
      };

  private EvaluationHeader() {}

  static @Nullable String ofThisRequest() {
    RequestAttributes attributes = RequestContextHolder.getRequestAttributes();
    Object request =
        attributes == null
            ? null
            : attributes.resolveReference(RequestAttributes.REFERENCE_REQUEST);
    Method header = request == null ? null : GET_HEADER.get(request.getClass()).orElse(null);
    return header != null
        ? (String) ReflectionUtils.invokeMethod(header, request, Recorder.EVALUATION_HEADER)
        : null;
  }
}
