package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.Response;
import dev.solvi.engine.internal.calls.Collaborators;
import dev.solvi.engine.internal.calls.GivenAnswers;
import dev.solvi.engine.internal.calls.GivenKey;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.subject.InputType;
import dev.solvi.internal.bind.BeanLayout;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.calls.RecordedCall;
import dev.solvi.internal.calls.RecordedException;
import dev.solvi.internal.calls.WatchedMethod;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a decision's calls, writes and changes the names that the code has today. As in a state, a
 * name is replaced only where the code has lost it.
 */
final class CallRenamer {

  private final Renamer values;
  private final Renames renames;
  private final Collaborators code;

  CallRenamer(Renamer values) {
    this.values = values;
    this.renames = values.renames();
    this.code = values.schema().collaborators();
  }

  Query query(Query query) {
    Response record = requireNonNull(query.recorded());
    if (record.notes().containsKey(RecordedCall.CALLS)) {
      ArrayNode calls = Json.array();
      RecordedCall.allOf(record).forEach(call -> calls.add(call(call)));
      ObjectNode watched = Json.object();
      RecordedCall.watchedIn(record)
          .forEach((name, type) -> watched.put(collaborator(name), className(type)));
      record = record.noted(RecordedCall.CALLS, calls).noted(RecordedCall.WATCHED, watched);
    }
    ObjectNode given = Json.object();
    for (Map.Entry<String, JsonNode> answer : Json.members(query.given())) {
      GivenKey key = GivenKey.parse(answer.getKey());
      String name = name(key.call());
      WatchedMethod method = methodOf(name, -1);
      JsonNode arguments = key.arguments();
      given.set(
          method == null
              ? answer.getKey()
              : new GivenKey(name, arguments == null ? null : arguments(arguments, method))
                  .toString(),
          method == null ? answer.getValue() : given(answer.getValue(), method));
    }
    return new Query(
        query.state(), query.questions(), query.clock(), given, record, query.origin());
  }

  private JsonNode given(JsonNode answer, WatchedMethod method) {
    if (answer.has(GivenAnswers.IN_TURN)) {
      return Json.object()
          .set(
              GivenAnswers.IN_TURN,
              Json.withElements(answer.get(GivenAnswers.IN_TURN), turn -> given(turn, method)));
    } else if (answer.has(GivenAnswers.THROWS)) {
      return Json.object().set(GivenAnswers.THROWS, exception(answer.get(GivenAnswers.THROWS)));
    }
    return answer.has(GivenAnswers.CALL)
        ? Json.object()
            .set(
                GivenAnswers.CALL,
                contents(new RecordedCall(answer.get(GivenAnswers.CALL)), method))
        : value(answer, method.result());
  }

  private JsonNode call(RecordedCall call) {
    String name = name(call.name());
    WatchedMethod method = methodOf(name, call.arguments().size());
    ObjectNode json =
        method == null ? Json.object().setAll((ObjectNode) call.json()) : contents(call, method);
    String overload =
        Stream.of(call.overload().split(",", -1))
            .map(this::simpleName)
            .collect(Collectors.joining(","));
    return json.put("call", name).put("types", overload);
  }

  private ObjectNode contents(RecordedCall call, WatchedMethod method) {
    ObjectNode json = Json.object().setAll((ObjectNode) call.json());
    replace(json, RecordedCall.WITH, with -> arguments(with, method));
    replace(json, RecordedCall.RETURNS, result -> value(result, method.result()));
    replace(json, RecordedCall.THROWS, this::exception);
    replace(
        json,
        RecordedCall.SETS,
        sets -> {
          ObjectNode byNumber = Json.object();
          Json.members(sets)
              .forEach(object -> byNumber.set(object.getKey(), fields(object.getValue())));
          return byNumber;
        });
    return json;
  }

  private static void replace(ObjectNode json, String key, UnaryOperator<JsonNode> change) {
    if (json.has(key)) {
      json.set(key, change.apply(json.get(key)));
    }
  }

  private JsonNode arguments(JsonNode arguments, WatchedMethod method) {
    Iterator<JavaType> types = method.parameters().iterator();
    return Json.withElements(arguments, each -> types.hasNext() ? value(each, types.next()) : each);
  }

  private JsonNode value(JsonNode value, JavaType type) {
    return values.renamed(value, InputType.of(type, true));
  }

  /**
   * The record does not say whose fields a call has set, so any class that has them all will do.
   */
  private JsonNode fields(JsonNode fields) {
    List<JavaType> classes = List.copyOf(code.classes().values());
    return classes.stream().anyMatch(type -> hasAll(type, fields))
        ? fields
        : classes.stream()
            .flatMap(type -> Stream.of(value(fields, type)).filter(today -> hasAll(type, today)))
            .findFirst()
            .orElse(fields);
  }

  private static boolean hasAll(JavaType type, JsonNode fields) {
    return Json.keys(fields).stream()
        .allMatch(key -> BeanLayout.of(type.getRawClass()).field(key) != null);
  }

  private JsonNode exception(JsonNode thrown) {
    if (!thrown.isObject()) {
      return TextNode.valueOf(className(thrown.asText()));
    }
    ObjectNode json = Json.object().setAll((ObjectNode) thrown);
    replace(json, RecordedException.CLASS, this::exception);
    replace(json, RecordedException.CAUSE, this::exception);
    return json;
  }

  /** Returns those of some answers that are writes and changes. */
  ObjectNode effects(JsonNode answers) {
    ObjectNode effects = Json.object();
    if (answers.path(MethodAnswers.WRITES).isObject()) {
      ObjectNode writes = effects.putObject(MethodAnswers.WRITES);
      for (Map.Entry<String, JsonNode> whose : Json.members(answers.get(MethodAnswers.WRITES))) {
        for (Map.Entry<String, JsonNode> calls : Json.members(whose.getValue())) {
          String name = name(whose.getKey() + "." + calls.getKey());
          String owner = new GivenKey(name, null).collaborator();
          (writes.get(owner) instanceof ObjectNode known ? known : writes.putObject(owner))
              .set(name.substring(owner.length() + 1), written(calls.getValue(), name));
        }
      }
    }
    if (answers.path(MethodAnswers.CHANGED).isObject()) {
      ObjectNode changes = effects.putObject(MethodAnswers.CHANGED);
      for (Map.Entry<String, JsonNode> objects : Json.members(answers.get(MethodAnswers.CHANGED))) {
        String name = simpleName(objects.getKey());
        JavaType type = code.classes().get(name);
        changes.set(
            name,
            type == null
                ? objects.getValue()
                : Json.withElements(objects.getValue(), each -> value(each, type)));
      }
    }
    return effects;
  }

  /** A lone argument stands for itself, and several stand by name. */
  private JsonNode written(JsonNode calls, String name) {
    String path = MethodAnswers.WRITES + "." + name;
    Map<String, JavaType> types = code.answerTypes();
    var named = new LinkedHashMap<String, InputType>();
    types.forEach(
        (key, type) -> {
          if (key.startsWith(path + ".")) {
            named.put(key.substring(path.length() + 1), InputType.of(type, true));
          }
        });
    JavaType lone = types.get(path);
    return lone == null
        ? calls
        : Json.withElements(
            calls,
            call ->
                named.isEmpty() ? value(call, lone) : values.renamed(call, InputType.of(named)));
  }

  private @Nullable WatchedMethod methodOf(String name, int arguments) {
    return code.methods(name).stream()
        .filter(method -> arguments < 0 || method.parameters().size() == arguments)
        .findFirst()
        .orElse(null);
  }

  /** An entry may name the collaborator, the method, or both with a dot between them. */
  private String name(String call) {
    String owner = new GivenKey(call, null).collaborator();
    if (owner.isEmpty() || code.calls().contains(call)) {
      return call;
    }
    String method = call.substring(owner.length() + 1);
    String todays = collaborator(owner);
    return replaced(
        todays + "." + method,
        code.calls()::contains,
        rename ->
            !List.of(call, method, todays + "." + method).contains(rename.from())
                ? call
                : rename.to().contains(".") ? rename.to() : todays + "." + rename.to());
  }

  /** A collaborator that is named after its type is renamed with it. */
  private String collaborator(String name) {
    return replaced(
        name,
        each -> code.calls().stream().anyMatch(call -> call.startsWith(each + ".")),
        rename -> {
          String to = Names.key(lastPart(rename.to()));
          return !Names.key(lastPart(rename.from())).equals(Names.key(name))
              ? name
              : code.calls().stream()
                  .map(call -> new GivenKey(call, null).collaborator())
                  .filter(each -> Names.key(each).equals(to))
                  .findFirst()
                  .orElse(name);
        });
  }

  private String simpleName(String name) {
    return replaced(
        name,
        code.classes()::containsKey,
        rename -> lastPart(rename.from()).equals(name) ? lastPart(rename.to()) : name);
  }

  private String className(String name) {
    return replaced(name, this::isAClass, rename -> rename.inClassName(name));
  }

  private boolean isAClass(String name) {
    String file = name.replace('.', '/') + ".class";
    return code.standInTypes().stream().anyMatch(type -> type.getResource("/" + file) != null);
  }

  private static String lastPart(String name) {
    return name.replaceAll(".*[.$]", "");
  }

  /**
   * Returns what the first entry that leads to a name of the code makes of one that it has lost.
   */
  private String replaced(
      String name, Predicate<String> exists, Function<Renames.Rename, String> renaming) {
    for (Renames.Rename rename : renames.all()) {
      String today = renaming.apply(rename);
      if (!today.equals(name) && !exists.test(name) && exists.test(today)) {
        renames.use(rename);
        return today;
      }
    }
    return name;
  }
}
