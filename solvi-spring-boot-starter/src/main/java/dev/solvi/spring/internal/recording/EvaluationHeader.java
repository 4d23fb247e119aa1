package dev.solvi.spring.internal.recording;

import dev.solvi.store.Recorder;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;

/** Reads the header by which solvi marks its own test requests. */
final class EvaluationHeader {
  private EvaluationHeader() {}

  /** By reflection, so that the starter needs no servlet API. */
  static @Nullable String ofThisRequest() {
    RequestAttributes attributes = RequestContextHolder.getRequestAttributes();
    Object request =
        attributes == null
            ? null
            : attributes.resolveReference(RequestAttributes.REFERENCE_REQUEST);
    Method header =
        request == null
            ? null
            : ReflectionUtils.findMethod(request.getClass(), "getHeader", String.class);
    return header != null && header.trySetAccessible()
        ? (String) ReflectionUtils.invokeMethod(header, request, Recorder.EVALUATION_HEADER)
        : null;
  }
}
