package dev.solvi.internal.bind;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.AnnotationIntrospector;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.deser.DeserializationProblemHandler;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.BasicPolymorphicTypeValidator;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.databind.ser.impl.UnknownSerializer;
import com.fasterxml.jackson.databind.ser.std.BeanSerializerBase;
import com.fasterxml.jackson.databind.type.LogicalType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.solvi.internal.json.JsonReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The Jackson mapper behind {@link StandardMapping}, built when a record or bean first needs it.
 */
final class StandardMapper {
  static final AnnotationIntrospector ANNOTATIONS = new ConventionIntrospector();

  /** Fills private fields too: an entity without setters must not silently keep its zeros. */
  private static final ObjectMapper READING = mapper(JsonAutoDetect.Visibility.ANY);

  private static final ObjectMapper WRITING = mapper(JsonAutoDetect.Visibility.NON_PRIVATE);

  private static final ClassValue<Boolean> BEANS =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          try {
            JsonSerializer<?> serializer =
                WRITING.getSerializerProviderInstance().findValueSerializer(type);
            return serializer instanceof BeanSerializerBase
                || serializer instanceof UnknownSerializer;
          } catch (JsonMappingException e) {
            throw JacksonErrors.translate(e);
          }
        }
      };

  private StandardMapper() {}

  private static ObjectMapper mapper(JsonAutoDetect.Visibility fields) {
    ObjectMapper mapper =
        JsonMapper.builder()
            .annotationIntrospector(ANNOTATIONS)
            .addModule(new LibraryModule())
            .addModules(DatatypeLibrary.modules())
            .addModule(new KotlinModule())
            .addModule(new JavaTimeModule())
            .addModule(new Jdk8Module())
            .addModule(new StrictModule())
            .addModule(new GraphModule())
            .addHandler(new LooseEnums())
            .polymorphicTypeValidator(
                BasicPolymorphicTypeValidator.builder().build()) // allows none
            .defaultLocale(Locale.ROOT)
            .visibility(PropertyAccessor.FIELD, fields)
            .visibility(PropertyAccessor.GETTER, JsonAutoDetect.Visibility.NON_PRIVATE)
            .visibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NON_PRIVATE)
            .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
            .enable(SerializationFeature.WRITE_DATES_WITH_ZONE_ID)
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
            .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
            .disable(SerializationFeature.FAIL_ON_SELF_REFERENCES)
            .build();
    // Jackson would take "" for null, as a YearMonth or a UUID.
    for (LogicalType kind : List.of(LogicalType.DateTime, LogicalType.OtherScalar)) {
      mapper
          .coercionConfigFor(kind)
          .setAcceptBlankAsEmpty(true)
          .setCoercion(CoercionInputShape.EmptyString, CoercionAction.Fail);
    }
    return mapper;
  }

  static Binder.Reader reader(JavaType type) {
    // Rebuilt, because the modules' view of the Optional types is in the mapper's type factory.
    ObjectReader reader = READING.readerFor(rebuild(type));
    return value -> {
      try (JsonParser parser = value.traverse(READING)) {
        return reader.readValue(parser);
      } catch (IOException | RuntimeException e) {
        throw JacksonErrors.translate(e);
      }
    };
  }

  private static JavaType rebuild(JavaType type) {
    TypeFactory types = READING.getTypeFactory();
    if (type.isArrayType()) {
      return types.constructArrayType(rebuild(type.getContentType()));
    }
    if (type.containedTypeCount() == 0 || type.getRawClass().getTypeParameters().length == 0) {
      return types.constructType(type.getRawClass());
    }
    var arguments = new JavaType[type.containedTypeCount()];
    Arrays.setAll(arguments, i -> rebuild(type.containedTypeOrUnknown(i)));
    return types.constructParametricType(type.getRawClass(), arguments);
  }

  static JsonNode write(Object value, GetterResults getters) {
    try (var buffer = new TokenBuffer(WRITING, false)) {
      WRITING.writer().withAttribute(GetterResults.class, getters).writeValue(buffer, value);
      JsonParser parser = buffer.asParser();
      parser.nextToken();
      return JsonReader.copy(parser);
    } catch (IOException | IllegalArgumentException e) {
      throw JacksonErrors.translate(e);
    } catch (StackOverflowError e) {
      throw new BindException(value.getClass().getSimpleName() + " refers to itself");
    }
  }

  static boolean writesAsABean(Class<?> type) {
    return BEANS.get(type);
  }

  /** Returns the class that has an id by Jackson's annotations, or null. */
  static @Nullable Class<?> subtypeNamed(String id, JavaType base) {
    DeserializationConfig config = READING.getDeserializationConfig();
    return READING
        .getSubtypeResolver()
        .collectAndResolveSubtypesByTypeId(
            config, config.introspectClassAnnotations(base).getClassInfo())
        .stream()
        .filter(
            each ->
                each.hasName()
                    ? each.getName().equals(id)
                    : id.endsWith(each.getType().getSimpleName()))
        .<Class<?>>map(NamedType::getType)
        .findFirst()
        .orElse(null);
  }

  /** Describes how a type is written. */
  static BeanDescription forWriting(JavaType type) {
    return WRITING.getSerializationConfig().introspect(type);
  }

  /** Describes how a type is read, which is through its builder if it has one. */
  static BeanDescription forReading(JavaType type) {
    DeserializationConfig config = READING.getDeserializationConfig();
    BeanDescription description = config.introspect(type);
    Class<?> builder = description.findPOJOBuilder();
    return builder == null
        ? description
        : config.introspectForBuilder(Types.of(builder), description);
  }

  /** Takes over where Jackson finds no enum constant with exactly the written name. */
  private static final class LooseEnums extends DeserializationProblemHandler {
    @Override
    public Object handleWeirdStringValue(
        DeserializationContext context, Class<?> type, String text, String failure) {
      return type.isEnum() ? EnumConstants.of(type).read(TextNode.valueOf(text)) : NOT_HANDLED;
    }

    @Override
    public Object handleWeirdKey(
        DeserializationContext context, Class<?> type, String key, String failure) {
      return handleWeirdStringValue(context, type, key, failure);
    }
  }
}
