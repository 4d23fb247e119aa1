package dev.solvi.spring.internal.clients;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Sha256;
import jakarta.mail.Address;
import jakarta.mail.Message.RecipientType;
import jakarta.mail.MessagingException;
import jakarta.mail.Multipart;
import jakarta.mail.Part;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.util.Base64;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.mail.MailException;
import org.springframework.mail.MailParseException;
import org.springframework.mail.MailPreparationException;
import org.springframework.mail.SimpleMailMessage;
import org.springframework.mail.javamail.JavaMailSender;
import org.springframework.mail.javamail.JavaMailSenderImpl;
import org.springframework.mail.javamail.MimeMessagePreparator;
import org.springframework.util.StringUtils;

/** Watches a mail sender: addresses, subject, texts, and a digest of each attachment. */
final class WatchedMail extends WatchedSender {
  private final Object real;

  private WatchedMail(WatchedClient client, Credentials credentials, Object real) {
    super(client, credentials);
    this.real = real;
  }

  static Object watch(Object real, WatchedClient client, Credentials credentials) {
    return Reflection.advised(real, new WatchedMail(client, credentials, real));
  }

  static Object supply(Environment environment) {
    var sender = new JavaMailSenderImpl();
    sender.setDefaultEncoding(environment.getProperty("spring.mail.default-encoding", "UTF-8"));
    return sender;
  }

  @Override
  boolean sends(Method method) {
    return method.getName().equals("send");
  }

  @Override
  @Nullable Object send(MethodInvocation invocation) {
    Object given = invocation.getArguments()[0];
    Object[] mails = given instanceof Object[] several ? several : new Object[] {given};
    WatchedClient.Live<@Nullable Object> live = invocation::proceed;
    if (mails.length > 0 && mails[0] instanceof MimeMessagePreparator) {
      MimeMessage[] prepared = Stream.of(mails).map(this::prepared).toArray(MimeMessage[]::new);
      mails = prepared;
      live =
          () -> {
            ((JavaMailSender) real).send(prepared);
            return null;
          };
    }
    ArrayNode described = Json.array();
    try {
      for (Object mail : mails) {
        described.add(
            mail instanceof SimpleMailMessage simple
                ? describe(simple)
                : describe((MimeMessage) mail));
      }
    } catch (MessagingException | IOException | RuntimeException e) {
      return client.unrecorded(
          "a mail with a part of more than 1 MB, or one that cannot be read", live);
    }
    Object[] arguments = {mails.length == 1 ? described.get(0) : described};
    client.call(MessageSends.class, "send", arguments, live, failure -> null).record(Json::object);
    return null;
  }

  /** Fails as the sender itself would. */
  private MimeMessage prepared(Object preparator) {
    try {
      MimeMessage message = ((JavaMailSender) real).createMimeMessage();
      ((MimeMessagePreparator) preparator).prepare(message);
      return message;
    } catch (MailException e) {
      throw e;
    } catch (MessagingException e) {
      throw new MailParseException(e);
    } catch (Exception e) {
      throw new MailPreparationException(e);
    }
  }

  private static ObjectNode describe(SimpleMailMessage mail) {
    return Json.object()
        .put("from", mail.getFrom())
        .put("to", joined(mail.getTo()))
        .put("cc", joined(mail.getCc()))
        .put("bcc", joined(mail.getBcc()))
        .put("replyTo", mail.getReplyTo())
        .put("subject", mail.getSubject())
        .put("text", mail.getText());
  }

  private static ObjectNode describe(MimeMessage mail) throws MessagingException, IOException {
    Address[] to = mail.getRecipients(RecipientType.TO);
    ObjectNode json =
        Json.object()
            .put("from", joined(mail.getFrom()))
            .put("to", joined(to))
            .put("cc", joined(mail.getRecipients(RecipientType.CC)))
            .put("bcc", joined(mail.getRecipients(RecipientType.BCC)))
            .put("replyTo", mail.getHeader("Reply-To", ", "))
            .put("subject", mail.getSubject());
    addContent(mail, json);
    return json;
  }

  /** A data source must give a new stream each time, so nothing is consumed. */
  private static void addContent(Part part, ObjectNode json)
      throws MessagingException, IOException {
    String type = part.getDataHandler().getContentType();
    if (type.startsWith("multipart/") && part.getContent() instanceof Multipart parts) {
      for (int i = 0; i < parts.getCount(); i++) {
        addContent(parts.getBodyPart(i), json);
      }
    } else if (part.getDisposition() == null
        && type.startsWith("text/")
        && part.getContent() instanceof String text) {
      String key = type.startsWith("text/html") ? "html" : "text";
      json.put(key, json.path(key).asText() + text);
    } else {
      try (InputStream content = part.getInputStream()) {
        byte[] bytes = content.readNBytes(WatchedClient.MAX_BYTES + 1);
        if (bytes.length > WatchedClient.MAX_BYTES) {
          throw new IOException("too large");
        }
        ArrayNode attachments =
            json.get("attachments") instanceof ArrayNode some ? some : json.putArray("attachments");
        attachments
            .addObject()
            .put("file", part.getFileName())
            .put("sha256", Sha256.of(Base64.getEncoder().encodeToString(bytes)));
      }
    }
  }

  private static @Nullable String joined(Object @Nullable [] addresses) {
    return addresses == null ? null : StringUtils.arrayToDelimitedString(addresses, ", ");
  }
}
