package dev.solvi.spring.internal.clients;

import java.net.http.HttpResponse.BodySubscriber;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;

/** Copies a body of the JDK's client on its way to the application's subscriber. */
record CopyingSubscriber(BodySubscriber<Object> next, ReplyCapture capture)
    implements BodySubscriber<Object> {
  @Override
  public CompletionStage<Object> getBody() {
    return next.getBody();
  }

  @Override
  public void onSubscribe(Flow.Subscription subscription) {
    next.onSubscribe(
        new Flow.Subscription() {
          @Override
          public void request(long count) {
            subscription.request(count);
          }

          @Override
          public void cancel() {
            capture.abandon();
            subscription.cancel();
          }
        });
  }

  @Override
  public void onNext(List<ByteBuffer> parts) {
    parts.forEach(capture::add);
    next.onNext(parts);
  }

  @Override
  public void onError(Throwable failure) {
    capture.fail(failure);
    next.onError(failure);
  }

  @Override
  public void onComplete() {
    capture.complete();
    next.onComplete();
  }
}
