package dev.solvi.spring.internal.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import jakarta.mail.internet.MimeMessage;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.springframework.amqp.core.Message;
import org.springframework.amqp.rabbit.connection.CorrelationData;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.data.redis.connection.RedisConnection;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.core.RedisCallback;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.mail.javamail.JavaMailSender;
import org.springframework.mail.javamail.JavaMailSenderImpl;
import org.springframework.mail.javamail.MimeMessageHelper;

class MessageWatchingTest {
  private final ClientWatching production = CallTape.production(Map.of());
  private final ClientWatching build = CallTape.build(Map.of());
  private final CallTape tape = new CallTape();
  private final List<Object> delivered = new ArrayList<>();

  /** Records a decision on a real client, and re-runs it on the one that a build supplies. */
  private <T> Object sameInARerun(
      String name, Class<T> type, T real, Function<T, Object> decision) {
    T live = CallTape.watch(production, name, type, real);
    assertThat(production.watch("again", live)).isSameAs(live);
    Object answer = tape.record(() -> decision.apply(live));
    assertThat(tape.<Object>rerun(() -> decision.apply(CallTape.supply(build, type))))
        .isEqualTo(answer);
    assertThat(tape.rerunWrites()).isEqualTo(tape.writes());
    return answer;
  }

  @Test
  @SuppressWarnings("unchecked")
  void kafkaSendsAreWritesAndGiveTheirOffsets() {
    var producer =
        new MockProducer<String, String>(
            true, null, new StringSerializer(), new StringSerializer()) {
          @Override
          public void close(Duration timeout) {}
        };
    var withHeaders = new ProducerRecord<>("audit", "k", "plain");
    withHeaders
        .headers()
        .add("kind", "loan".getBytes(UTF_8))
        .add("traceparent", "1".getBytes(UTF_8));

    Object offset =
        sameInARerun(
            "kafkaTemplate",
            (Class<KafkaTemplate<String, String>>) (Class<?>) KafkaTemplate.class,
            new KafkaTemplate<String, String>(() -> producer),
            kafka -> {
              kafka.send("audit", "{\"amount\":5}").join();
              return kafka.send(withHeaders).join().getRecordMetadata().offset();
            });

    assertThat(offset).isEqualTo(1L);
    assertThat(producer.history()).hasSize(2);
    assertThat(tape.writes())
        .containsExactly(
            "kafkaTemplate.send('audit',null,{'amount':5},{})",
            "kafkaTemplate.send('audit','k','plain',{'kind':'loan'})");
  }

  @Test
  void aRabbitPostProcessorRunsOnceAndWhatItSetsIsCompared() {
    class Delivering extends RabbitTemplate {
      @Override
      public void send(
          @Nullable String exchange,
          @Nullable String key,
          Message message,
          @Nullable CorrelationData data) {
        delivered.add(
            new String(message.getBody(), UTF_8) + message.getMessageProperties().getHeaders());
      }
    }

    sameInARerun(
        "rabbitTemplate",
        RabbitTemplate.class,
        new Delivering(),
        rabbit -> {
          rabbit.convertAndSend(
              "loans",
              "approved",
              "L-1",
              message -> {
                message.getMessageProperties().getHeaders().merge("runs", 1, (before, one) -> 2);
                return message;
              },
              new CorrelationData());
          return true;
        });

    assertThat(delivered).containsExactly("L-1{runs=1}");
    assertThat(tape.writes())
        .containsExactly("rabbitTemplate.send('loans','approved','L-1',{'runs':1})");
    assertThatThrownBy(
            () ->
                tape.<Object>rerun(() -> CallTape.supply(build, RabbitTemplate.class).receive("q")))
        .isInstanceOf(CallTape.Miss.class);
  }

  @Test
  void jmsCallbacksRunInARerun() {
    Session messages = PlainJms.session(new WatchedClient("broker", CallTape.surroundings()));
    class Broker implements Reflection.Calls {
      @Override
      public @Nullable Object take(Object proxy, Method method, @Nullable Object[] arguments)
          throws Throwable {
        Class<?> type = method.getReturnType();
        if (method.getName().equals("send")) {
          delivered.add(((TextMessage) requireNonNull(arguments[0])).getText());
        } else if (type == jakarta.jms.Connection.class
            || type == Session.class
            || type == MessageProducer.class) {
          return Reflection.proxy(type, this);
        }
        return method.getName().startsWith("create")
            ? method.invoke(messages, arguments)
            : Reflection.zero(type);
      }
    }

    sameInARerun(
        "jmsTemplate",
        JmsTemplate.class,
        new JmsTemplate(Reflection.proxy(ConnectionFactory.class, new Broker())),
        jms -> {
          jms.send("loans", session -> session.createTextMessage("made"));
          jms.convertAndSend("loans", "plain");
          jms.convertAndSend(
              "loans",
              "marked",
              message -> {
                message.setIntProperty("rank", 2);
                return message;
              });
          return true;
        });

    assertThat(delivered).containsExactly("made", "plain", "marked");
    assertThat(tape.writes())
        .containsExactly(
            "jmsTemplate.send('loans',null,'made',{})",
            "jmsTemplate.send('loans',null,'plain',{})",
            "jmsTemplate.send('loans',null,'marked',{'rank':2})");
  }

  @Test
  void aPreparedMailIsComparedByItsParts() {
    class Delivering extends JavaMailSenderImpl {
      @Override
      protected void doSend(MimeMessage[] mails, Object @Nullable [] originals) {
        delivered.addAll(List.of(mails));
      }
    }

    sameInARerun(
        "mailSender",
        JavaMailSender.class,
        new Delivering(),
        mail -> {
          mail.send(
              message -> {
                var helper = new MimeMessageHelper(message, true, "UTF-8");
                helper.setTo("ann@example.com");
                helper.setText("Approved", "<b>Approved</b>");
                helper.addAttachment("terms.txt", new ByteArrayResource(new byte[] {1}));
              });
          return true;
        });

    assertThat(delivered).hasSize(1);
    assertThat(tape.writes())
        .singleElement()
        .asString()
        .contains(
            "'to':'ann@example.com'",
            "'text':'Approved','html':'<b>Approved</b>'",
            "'file':'terms.txt'");
  }

  @Test
  void redisCommandsAreReadsOrWrites() {
    class Counting extends StringRedisTemplate {
      @Override
      public <T> @Nullable T execute(RedisCallback<T> action, boolean expose, boolean pipeline) {
        class Answers implements Reflection.Calls {
          @Override
          public Object take(Object proxy, Method method, @Nullable Object[] arguments) {
            Class<?> type = method.getReturnType();
            return type.isInterface()
                ? Reflection.proxy(type, this)
                : type == byte[].class ? "gold".getBytes(UTF_8) : 3L;
          }
        }
        return action.doInRedis(Reflection.proxy(RedisConnection.class, new Answers()));
      }
    }
    var real = new Counting();
    real.setConnectionFactory(
        Reflection.proxy(RedisConnectionFactory.class, (proxy, method, none) -> null));
    real.afterPropertiesSet();

    Object answer =
        sameInARerun(
            "stringRedisTemplate",
            StringRedisTemplate.class,
            real,
            redis -> redis.opsForValue().get("tier") + redis.boundValueOps("tries").increment());

    assertThat(answer).isEqualTo("gold3");
    assertThat(tape.writes())
        .containsExactly("stringRedisTemplate.change('value.increment',[tries])");
  }
}
