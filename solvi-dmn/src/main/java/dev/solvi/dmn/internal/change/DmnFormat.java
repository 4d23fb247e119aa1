package dev.solvi.dmn.internal.change;

import dev.solvi.dmn.internal.model.DmnLogic;
import dev.solvi.dmn.internal.model.DmnModel;
import dev.solvi.dmn.internal.model.FeelToken;
import dev.solvi.dmn.internal.xml.BadXmlException;
import dev.solvi.engine.internal.rules.RuleFile;
import dev.solvi.engine.internal.rules.RuleFormat;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Gives the engine's features what stands in a {@code .dmn} file. It needs no DMN engine. */
public final class DmnFormat implements RuleFormat {
  @Override
  public boolean reads(String file) {
    return DmnModel.isNamedAsOne(file);
  }

  @Override
  public Optional<RuleFile> read(String file, byte[] content) {
    try {
      return Optional.of(new Version(new DmnModel(file, content)));
    } catch (BadXmlException damaged) {
      return Optional.empty();
    }
  }

  /** Returns the numbers and texts in a model's logic, and the names that it declares. */
  public static List<RuleFile.Constant> constantsOf(DmnModel model) {
    var constants = new LinkedHashSet<RuleFile.Constant>();
    DmnLogic.expressions(model.root())
        .map(text -> FeelToken.in(text.text()))
        .forEach(words -> addConstants(words, constants));
    model
        .root()
        .all()
        .filter(
            it ->
                List.of("decision", "inputData", "variable", "output", "itemComponent")
                    .contains(it.name()))
        .map(it -> it.attribute("name"))
        .filter(name -> !name.isEmpty())
        .forEach(name -> constants.add(new RuleFile.Constant(name, false, "")));
    return List.copyOf(constants);
  }

  private static void addConstants(List<FeelToken> words, Set<RuleFile.Constant> constants) {
    for (int i = 0; i < words.size(); i++) {
      FeelToken word = words.get(i);
      String before = i == 0 ? "" : words.get(i - 1).text();
      String after = i + 1 == words.size() ? "" : words.get(i + 1).text();
      if (word.kind() == FeelToken.Kind.TEXT
          || (word.kind() == FeelToken.Kind.NAME && after.equals(":"))) {
        constants.add(new RuleFile.Constant(word.unquoted(), false, ""));
      } else if (word.kind() == FeelToken.Kind.NUMBER) {
        String operator =
            after.equals("..")
                ? (before.equals("[") ? ">=" : ">")
                : before.equals("..") ? (after.equals("]") ? "<=" : "<") : before;
        String number = new BigDecimal(word.text()).toPlainString();
        constants.add(
            new RuleFile.Constant(number, true, operator.matches("[<>]=?") ? operator : ""));
      }
    }
  }

  private record Version(DmnModel model) implements RuleFile {
    @Override
    public String logic() {
      return DmnLogic.of(model.root());
    }

    @Override
    public List<RuleFile.Constant> constants() {
      return constantsOf(model);
    }

    @Override
    public List<RuleFile.Mutation> mutations() {
      return new DmnMutations(model).all();
    }

    @Override
    public RuleFile.Edits since(RuleFile earlier) {
      return new DmnEdits(((Version) earlier).model, model);
    }
  }
}
