package dev.solvi.dmn.internal.change;

import static java.util.Objects.requireNonNull;

import dev.solvi.dmn.internal.model.DmnLogic;
import dev.solvi.dmn.internal.model.DmnTable;
import dev.solvi.dmn.internal.xml.XmlElement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives two versions of a table the same input columns. A column that one of them lacks is there as
 * one that matches anything, so adding a column comes down to editing its cells.
 */
final class TableColumns {
  private final List<ChildPairing.Slot> columns;

  TableColumns(XmlElement old, XmlElement now) {
    var pairs =
        new ChildPairing(old.children("input"), now.children("input"))
            .by(DmnTable::expressionOf)
            .by(input -> input.attribute("id"));
    boolean asMany = old.children("input").size() == now.children("input").size();
    this.columns = (asMany ? pairs.byPlace() : pairs).slots(false);
  }

  /** Returns one of the two versions with all columns. */
  XmlElement widened(XmlElement table, boolean isOld) {
    List<XmlElement> own = table.children("input");
    var inputs = new ArrayList<XmlElement>();
    var sources = new ArrayList<Integer>();
    for (ChildPairing.Slot column : columns) {
      XmlElement mine = isOld ? column.old() : column.now();
      inputs.add(mine != null ? mine : requireNonNull(isOld ? column.now() : column.old()));
      sources.add(mine == null ? -1 : own.indexOf(mine));
    }
    return rearranged(table, inputs, sources);
  }

  /** Returns a hybrid without the columns that only one version has, where it does not use them. */
  XmlElement narrowed(XmlElement table) {
    var cells = new DmnTable(table, "", "", "");
    List<Integer> kept =
        IntStream.range(0, columns.size())
            .filter(
                i ->
                    (columns.get(i).old() != null && columns.get(i).now() != null)
                        || !cells.column("inputEntry", i).stream().allMatch(DmnTable::matchesAll))
            .boxed()
            .toList();
    return rearranged(table, kept.stream().map(table.children("input")::get).toList(), kept);
  }

  private static XmlElement rearranged(
      XmlElement table, List<XmlElement> inputs, List<Integer> sources) {
    var children = new ArrayList<>(inputs);
    for (XmlElement child : DmnLogic.children(table)) {
      if (child.is("rule")) {
        List<XmlElement> entries = child.children("inputEntry");
        XmlElement any =
            child.sibling("inputEntry").withChildren(List.of(child.sibling("text").withText("-")));
        Stream<XmlElement> tests =
            sources.stream().map(i -> i < 0 || i >= entries.size() ? any : entries.get(i));
        children.add(
            child.withChildren(
                Stream.concat(tests, child.children("outputEntry").stream()).toList()));
      } else if (!child.is("input")) {
        children.add(child);
      }
    }
    return table.withChildren(children);
  }
}
