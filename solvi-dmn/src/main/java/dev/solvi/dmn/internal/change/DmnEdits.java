package dev.solvi.dmn.internal.change;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.solvi.dmn.internal.model.DmnLogic;
import dev.solvi.dmn.internal.model.DmnModel;
import dev.solvi.dmn.internal.model.DmnNode;
import dev.solvi.dmn.internal.model.DmnTable;
import dev.solvi.dmn.internal.xml.XmlDocuments;
import dev.solvi.dmn.internal.xml.XmlElement;
import dev.solvi.engine.internal.rules.RuleEdit;
import dev.solvi.engine.internal.rules.RuleFile;
import dev.solvi.engine.internal.rules.TableRule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The edits between two versions of a model, down to single cells, and their hybrids. */
final class DmnEdits implements RuleFile.Edits {
  /** What stands in one place of a hybrid. */
  private interface Part {
    List<XmlElement> with(IntPredicate chosen);
  }

  /** The node that is being compared, and how an edit's place in it is worded. */
  private record Place(String step, String words) {
    Place then(String more) {
      return new Place(step, words + more);
    }
  }

  private final String file;
  private final List<RuleEdit> edits = new ArrayList<>();
  private final Part root;

  DmnEdits(DmnModel old, DmnModel now) {
    this.file = now.file();
    this.root = compare(old.root(), now.root(), new Place("", "the model"));
  }

  @Override
  public List<RuleEdit> list() {
    return edits;
  }

  @Override
  public byte[] hybrid(IntPredicate chosen) {
    return XmlDocuments.write(root.with(chosen).get(0));
  }

  private Part compare(XmlElement old, XmlElement now, Place place) {
    if (DmnLogic.of(old).equals(DmnLogic.of(now))) {
      return chosen -> List.of(now);
    } else if (now.is("decisionTable")) {
      return table(old, now, place);
    } else if (now.children().isEmpty() && !old.text().strip().equals(now.text().strip())) {
      return either(edit(place, now, old.text(), now.text(), false), old, now);
    }
    var pairs =
        new ChildPairing(DmnLogic.children(old), DmnLogic.children(now))
            .by(child -> child.attribute("id"))
            .by(child -> child.attribute("name"))
            .by(DmnLogic::of);
    return joined(
        old,
        now,
        place,
        children(
            (now.is("definitions") ? pairs : pairs.byPlace()).slots(!DmnLogic.hasNoOrder(now)),
            child -> inside(place, now, child),
            DmnEdits::summary,
            (before, after) -> compare(before, after, inside(place, now, after))));
  }

  private static Place inside(Place place, XmlElement parent, XmlElement child) {
    String name = DmnNode.nameOf(child);
    return parent.is("definitions")
        ? new Place(name, name)
        : new Place(place.step, DmnNode.inside(place.words, child));
  }

  private interface Comparer {
    Part of(XmlElement old, XmlElement now);
  }

  private List<Part> children(
      List<ChildPairing.Slot> slots,
      Function<XmlElement, Place> places,
      Function<XmlElement, String> words,
      Comparer comparer) {
    var moves = new HashMap<XmlElement, Integer>();
    var contents = new HashMap<XmlElement, Part>();
    for (ChildPairing.Slot slot : slots) {
      if (slot.movedFrom() != null && slot.now() != null) {
        Place moved = places.apply(slot.now()).then(" has moved");
        moves.put(slot.movedFrom(), edit(moved, slot.now(), "", "", false));
        contents.put(slot.movedFrom(), comparer.of(slot.movedFrom(), slot.now()));
      }
    }
    var parts = new ArrayList<Part>();
    for (ChildPairing.Slot slot : slots) {
      XmlElement old = slot.old();
      XmlElement now = slot.now();
      XmlElement one = requireNonNull(now != null ? now : old);
      XmlElement mover = now != null ? slot.movedFrom() : old;
      if (old != null && now != null) {
        parts.add(comparer.of(old, now));
        continue;
      }
      boolean added = now != null;
      Part content = contents.getOrDefault(mover, chosen -> List.of(one));
      String text = words.apply(one);
      int edit =
          moves.containsKey(mover)
              ? moves.get(mover)
              : edit(places.apply(one), now, added ? "" : text, added ? text : "", !one.is("rule"));
      parts.add(chosen -> chosen.test(edit) == added ? content.with(chosen) : List.of());
    }
    return parts;
  }

  /** Returns an element with its children's parts, and with an edit for its own attributes. */
  private Part joined(XmlElement old, XmlElement now, Place place, List<Part> children) {
    Map<String, String> before = DmnLogic.attributes(old);
    Map<String, String> after = DmnLogic.attributes(now);
    int edit =
        before.equals(after)
            ? -1
            : edit(place, now, only(before, after), only(after, before), false);
    // Either version's elements may use a prefix that only its own root declares.
    var earlier = new LinkedHashMap<>(old.attributes());
    var later = new LinkedHashMap<>(now.attributes());
    now.attributes()
        .forEach(
            (key, value) ->
                earlier.compute(key, (it, own) -> key.startsWith("xmlns") ? value : own));
    old.attributes()
        .forEach(
            (key, value) ->
                later.computeIfAbsent(key, it -> key.startsWith("xmlns") ? value : null));
    return chosen ->
        List.of(
            now.withAttributes(edit < 0 || chosen.test(edit) ? later : earlier)
                .withChildren(
                    children.stream().flatMap(part -> part.with(chosen).stream()).toList()));
  }

  private static String only(Map<String, String> one, Map<String, String> other) {
    return Stream.concat(one.keySet().stream(), other.keySet().stream())
        .distinct()
        .filter(key -> !Objects.equals(one.get(key), other.get(key)))
        .map(key -> key + " " + one.getOrDefault(key, key.equals("hitPolicy") ? "UNIQUE" : "unset"))
        .collect(joining(", "));
  }

  private Part table(XmlElement oldAsWritten, XmlElement nowAsWritten, Place place) {
    if (oldAsWritten.children("output").size() != nowAsWritten.children("output").size()) {
      int edit = edit(place, nowAsWritten, outputs(oldAsWritten), outputs(nowAsWritten), false);
      return either(edit, oldAsWritten, nowAsWritten);
    }
    var columns = new TableColumns(oldAsWritten, nowAsWritten);
    XmlElement old = columns.widened(oldAsWritten, true);
    XmlElement now = columns.widened(nowAsWritten, false);
    var parts = new ArrayList<Part>();
    for (String kind : List.of("input", "output")) {
      for (int i = 0; i < now.children(kind).size(); i++) {
        Place column = place.then(" " + kind + " " + (i + 1));
        parts.add(compare(old.children(kind).get(i), now.children(kind).get(i), column));
      }
    }
    var before = new DmnTable(old, file, place.step, place.words);
    var after = new DmnTable(now, file, place.step, place.words);
    var rules = new HashMap<XmlElement, TableRule>();
    Stream.of(before, after)
        .flatMap(it -> it.rows().stream())
        .forEach(row -> rules.put(row.element(), row.rule()));
    Function<XmlElement, Place> places =
        rule -> new Place(place.step, requireNonNull(rules.get(rule)).place());
    var pairs = new ChildPairing(old.children("rule"), now.children("rule"));
    parts.addAll(
        children(
            pairs.by(DmnLogic::of).by(rule -> rule.attribute("id")).byPlace().slots(true),
            places,
            rule -> requireNonNull(rules.get(rule)).cells(),
            (was, is) -> cells(was, is, after, places.apply(is))));
    Part table = joined(old, now, place, parts);
    return chosen -> List.of(columns.narrowed(table.with(chosen).get(0)));
  }

  private static String outputs(XmlElement table) {
    return "outputs " + new DmnTable(table, "", "", "").outputs();
  }

  private Part cells(XmlElement old, XmlElement now, DmnTable table, Place place) {
    var cells = new ArrayList<Part>();
    for (String kind : List.of("inputEntry", "outputEntry")) {
      List<XmlElement> before = old.children(kind);
      List<XmlElement> after = now.children(kind);
      for (int i = 0; i < after.size(); i++) {
        XmlElement is = after.get(i);
        XmlElement was = i < before.size() ? before.get(i) : is.withChildren(List.of());
        if (DmnLogic.of(was).equals(DmnLogic.of(is))) {
          cells.add(chosen -> List.of(is));
        } else {
          String oldText = table.cell(kind, i, was.textOf("text"));
          String newText = table.cell(kind, i, is.textOf("text"));
          cells.add(
              either(edit(place, is.child("text").orElse(is), oldText, newText, false), was, is));
        }
      }
    }
    return chosen ->
        List.of(
            now.withChildren(cells.stream().flatMap(cell -> cell.with(chosen).stream()).toList()));
  }

  private static Part either(int edit, XmlElement old, XmlElement now) {
    return chosen -> List.of(chosen.test(edit) ? now : old);
  }

  private static String summary(XmlElement element) {
    String about =
        element
            .all()
            .map(it -> it.attribute("name") + it.attribute("href") + it.text().strip())
            .filter(text -> !text.isEmpty())
            .findFirst()
            .orElse("");
    return (element.name() + " " + about).strip();
  }

  /** Takes today's element, or null if there is none. */
  private int edit(
      Place place, @Nullable XmlElement now, String before, String after, boolean scaffolding) {
    String was = DmnLogic.shown(before);
    String is = DmnLogic.shown(after);
    // A long expression is shown from just before the difference.
    int same = Arrays.mismatch(was.toCharArray(), is.toCharArray());
    String cut = same > 70 ? was.substring(0, was.lastIndexOf(' ', same - 20) + 1) : "";
    String dots = cut.isEmpty() ? "" : "...";
    edits.add(
        new RuleEdit(
            file,
            place.step,
            now == null ? 0 : now.line(),
            place.words,
            dots + was.substring(cut.length()),
            dots + is.substring(cut.length()),
            scaffolding));
    return edits.size() - 1;
  }
}
