package dev.solvi.dmn.internal.subject;

import static java.util.stream.Collectors.joining;

import dev.solvi.dmn.internal.model.DmnNode;
import dev.solvi.dmn.internal.model.DmnType;
import dev.solvi.dmn.internal.model.FeelWords;
import dev.solvi.internal.json.ValuePath;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The places in a state that a model may read, and that a baseline must therefore have. */
final class DmnReads {
  final List<ValuePath> paths = new ArrayList<>();

  /** The names of the members, read or not. */
  final Set<String> names = new HashSet<>();

  private final List<String> expressions;

  DmnReads(DmnType state, List<DmnNode> nodes) {
    this.expressions = nodes.stream().flatMap(node -> node.expressions().stream()).toList();
    addMembers(state, ValuePath.ROOT);
  }

  private void addMembers(DmnType type, ValuePath place) {
    if (type.kind() == DmnType.Kind.LIST) {
      addMembers(type.member(""), place);
    } else if (type.kind() == DmnType.Kind.ANY) {
      String written = place.segments().stream().map(ValuePath.Segment::name).collect(joining("."));
      expressions.stream()
          .flatMap(expression -> FeelWords.membersOf(written, expression).stream())
          .distinct()
          .forEach(name -> add(name, DmnType.ANY, place));
    } else {
      names.addAll(type.members().keySet());
      type.members()
          .forEach(
              (name, member) -> {
                if (place.isRoot() || isMentioned(name)) {
                  add(name, member, place);
                }
              });
    }
  }

  /** A declared member counts as read if its name stands in any expression. */
  private boolean isMentioned(String name) {
    return expressions.stream()
        .anyMatch(Pattern.compile("(?<!\\w)" + Pattern.quote(name) + "(?!\\w)").asPredicate());
  }

  private void add(String name, DmnType type, ValuePath holder) {
    ValuePath place = holder.then(new ValuePath.Segment(name, ValuePath.Kind.NAME));
    names.add(name);
    paths.add(place);
    addMembers(type, place);
  }
}
