package dev.solvi.engine.internal.explain.source;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Finds the literals in a test's code, each as a whole, and the parameters that rows fill. */
final class Literals {
  private static final Pattern FACTORY =
      Pattern.compile(
          "java\\.math\\.Big(Decimal|Integer)\\.(<init>|valueOf)|java\\.time\\.LocalDate\\.(of|parse)");
  private static final Pattern LIST = Pattern.compile("java\\.util\\.(List\\.of|Arrays\\.asList)");
  private static final Pattern DERIVES = Pattern.compile("java\\.(lang\\.String|(math|time)\\..*)");
  private static final Pattern ROW_FIELD =
      Pattern.compile("org\\.junit\\.(runners\\.Parameterized\\$|jupiter\\.params\\.)Parameter");
  private static final Pattern HAS_ROWS =
      Pattern.compile(
          "org\\.junit\\.(runner\\.RunWith|jupiter\\.(api\\.TestTemplate|params\\.ParameterizedClass))");
  private static final Map<String, String> NARROW =
      Map.of(
          "byte", "(byte) ",
          "short", "(short) ",
          "char", "(char) ",
          "java.lang.Byte", "(byte) ",
          "java.lang.Short", "(short) ");

  private final Program program;
  private final List<Tree> code;

  Literals(Program program, List<Tree> code) {
    this.program = program;
    this.code = code;
  }

  /**
   * Returns the outermost literals and the parameters' declarations, as they stand in the files.
   */
  List<Tree> all() {
    return code.stream()
        .filter(tree -> isParameter(tree) || (isLiteral(tree) && standsFree(tree)))
        .filter(tree -> program.span(tree).end() > 0)
        .sorted(comparingInt(program::id))
        .toList();
  }

  private boolean standsFree(Tree tree) {
    Tree parent = program.parent(tree);
    boolean selected = parent instanceof MemberSelectTree && isLiteral(parent);
    return !selected
        && program.ancestry(parent).stream().noneMatch(this::isLiteral)
        && !mustBeConstant(program, tree);
  }

  /** Whether a tree stands in an annotation, is a label of a switch, or keeps a loop endless. */
  static boolean mustBeConstant(Program program, Tree tree) {
    List<Tree> around = program.ancestry(tree);
    for (int i = 1; i < around.size(); i++) {
      Tree inner = around.get(i - 1);
      if (around.get(i) instanceof AnnotationTree
          || (around.get(i) instanceof CaseTree label
              && !(inner instanceof StatementTree)
              && !inner.equals(label.getBody()))) {
        return true;
      }
    }
    return tree.getKind() == Tree.Kind.BOOLEAN_LITERAL
        && program.parent(tree) instanceof ParenthesizedTree;
  }

  private boolean isLiteral(Tree tree) {
    List<? extends Tree> elements = elements(tree);
    return isScalar(tree)
        || (elements != null
            && elementType(tree) != null
            && elements.stream().allMatch(this::isScalar)
            && (tree instanceof NewArrayTree || elementClass(tree) != null));
  }

  private boolean isScalar(Tree tree) {
    if (tree instanceof LiteralTree) {
      return tree.getKind() != Tree.Kind.NULL_LITERAL;
    } else if (tree instanceof UnaryTree sign) {
      return tree.getKind() == Tree.Kind.UNARY_MINUS && isScalar(sign.getExpression());
    } else if (tree instanceof TypeCastTree cast) {
      return program.type(tree).getKind().isPrimitive() && isScalar(cast.getExpression());
    } else if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree) {
      VariableElement constant = program.variable(tree);
      return constant != null
          && (constant.getKind() == ElementKind.ENUM_CONSTANT
              || (constant.getConstantValue() != null && program.declaration(constant) == null)
              || (constant.getKind().isField()
                  && constant.getModifiers().contains(Modifier.STATIC)
                  && program.owner(constant).matches("java\\.math\\.Big(Decimal|Integer)")));
    }
    return calls(tree, FACTORY) && Program.arguments(tree).stream().allMatch(this::isScalar);
  }

  private boolean calls(Tree tree, Pattern method) {
    ExecutableElement callee = program.callee(tree);
    return callee != null
        && !(tree instanceof MemberReferenceTree)
        && method.matcher(program.owner(callee) + "." + callee.getSimpleName()).matches();
  }

  private @Nullable List<? extends Tree> elements(Tree tree) {
    if (tree instanceof NewArrayTree array) {
      return array.getInitializers();
    }
    return calls(tree, LIST) ? Program.arguments(tree) : null;
  }

  /** Returns the type of an array's or a list's elements, if they are all of one class. */
  private @Nullable TypeMirror elementType(Tree tree) {
    TypeMirror type = program.type(tree);
    TypeMirror element =
        type instanceof ArrayType array
            ? array.getComponentType()
            : type instanceof DeclaredType list && list.getTypeArguments().size() == 1
                ? list.getTypeArguments().get(0)
                : null;
    return element != null
            && (element.getKind().isPrimitive()
                || (element.getKind() == TypeKind.DECLARED
                    && !program.name(element).matches("java\\.lang\\.(Object|Number)")))
        ? element
        : null;
  }

  private @Nullable String elementClass(Tree tree) {
    TypeMirror element = elementType(tree);
    return element != null && program.isA(program.type(tree), "java.util.List")
        ? program.name(element)
        : null;
  }

  private boolean isParameter(Tree tree) {
    VariableElement variable = tree instanceof VariableTree ? program.variable(tree) : null;
    if (variable == null || uses(variable).stream().anyMatch(this::isAssigned)) {
      return false;
    }
    if (variable.getKind() != ElementKind.PARAMETER) {
      return program.isAnnotated(variable, ROW_FIELD);
    }
    return program.element(program.parent(tree)) instanceof ExecutableElement method
        && program.isAnnotated(
            method.getKind() == ElementKind.CONSTRUCTOR
                ? requireNonNull(method.getEnclosingElement())
                : method,
            HAS_ROWS);
  }

  private List<Tree> uses(VariableElement variable) {
    return code.stream()
        .filter(tree -> !(tree instanceof VariableTree) && variable.equals(program.element(tree)))
        .filter(tree -> program.span(tree).end() > 0)
        .toList();
  }

  private boolean isAssigned(Tree use) {
    Tree parent = program.parent(use);
    return (parent instanceof AssignmentTree assignment && assignment.getVariable().equals(use))
        || (parent instanceof CompoundAssignmentTree compound && compound.getVariable().equals(use))
        || parent.getKind().name().endsWith("CREMENT");
  }

  /** Describes one of {@link #all}. */
  Literal describe(Tree tree, String name) {
    VariableElement parameter = tree instanceof VariableTree ? program.variable(tree) : null;
    List<Tree> uses = parameter == null ? List.of(tree) : uses(parameter);
    return new Literal(
        program.id(tree),
        name,
        program.span(tree),
        parameter != null,
        uses.stream().map(program::span).toList(),
        prefix(tree),
        elementClass(tree));
  }

  private String prefix(Tree tree) {
    if (tree instanceof NewArrayTree && program.span(tree).text().startsWith("{")) {
      return "new " + program.name(requireNonNull(elementType(tree))).replace('$', '.') + "[] ";
    }
    // Only a constant is narrowed without a cast.
    Tree parent = program.parent(tree);
    TypeMirror target =
        parent instanceof NewArrayTree array && array.getInitializers() != null
            ? elementType(parent)
            : parent instanceof VariableTree || parent instanceof AssignmentTree
                ? program.type(parent)
                : null;
    return target != null && program.type(tree).getKind() == TypeKind.INT
        ? NARROW.getOrDefault(program.name(target), "")
        : "";
  }

  /**
   * Returns the name of the nearest variable or parameter into which a literal goes, or of the
   * method that makes another value of it, as in {@code due.plusDays(0)}.
   */
  String nameOf(Tree literal) {
    List<Tree> around = program.ancestry(literal);
    String lastResort = "value";
    for (int i = 0; i < around.size() && !(around.get(i) instanceof BlockTree); i++) {
      Tree tree = around.get(i);
      ExecutableElement callee = program.callee(tree);
      int position = i == 0 ? -1 : Program.arguments(tree).indexOf(around.get(i - 1));
      if (tree instanceof VariableTree variable) {
        return variable.getName().toString();
      } else if (tree instanceof AssignmentTree assignment
          && program.variable(assignment.getVariable()) != null) {
        return requireNonNull(program.variable(assignment.getVariable()))
            .getSimpleName()
            .toString();
      } else if (callee != null && position >= 0) {
        List<? extends VariableElement> parameters = callee.getParameters();
        String name =
            parameters.get(Math.min(position, parameters.size() - 1)).getSimpleName().toString();
        if (!program.owner(callee).matches("(java|org\\.(junit|assertj|mockito))\\..*")
            && !name.matches("arg\\d+")) {
          return name;
        }
        if (DERIVES.matcher(program.owner(callee)).matches()
            && callee.getKind() == ElementKind.METHOD
            && !callee.getModifiers().contains(Modifier.STATIC)) {
          return callee.getSimpleName().toString();
        }
        Tree receiver = Program.receiver(tree);
        if (receiver instanceof IdentifierTree && program.variable(receiver) != null) {
          lastResort = receiver.toString();
        }
      }
    }
    return lastResort;
  }
}
