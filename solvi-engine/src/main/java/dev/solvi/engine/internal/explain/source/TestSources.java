package dev.solvi.engine.internal.explain.source;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;

import com.sun.source.tree.AssertTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.solvi.internal.json.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;

/** Some files of tests, read together with those of their helpers. */
public final class TestSources {
  /** A method, in the class that runs it. */
  public record Method(String className, String name) {}

  private final Javac javac;
  private final Program program;
  private final Predicate<String> isProject;
  private final Map<List<Element>, TestSource> known = new HashMap<>();

  /**
   * Reads the files.
   *
   * @param isProject tells the binary names of the code under test
   */
  public TestSources(Javac javac, List<SourceFile> files, Predicate<String> isProject)
      throws SourceException {
    this.javac = javac;
    this.program = javac.read(files);
    this.isProject = isProject;
  }

  /** Returns the tests of all concrete classes, with those that they inherit. */
  public List<Method> tests() {
    return program
        .declared(TypeElement.class)
        .filter(type -> !type.getModifiers().contains(Modifier.ABSTRACT))
        .flatMap(
            type ->
                methodsOf(type)
                    .filter(method -> program.isAnnotated(method, TestCode.TEST))
                    .map(it -> new Method(program.name(type.asType()), "" + it.getSimpleName())))
        .distinct()
        .toList();
  }

  private Stream<ExecutableElement> methodsOf(TypeElement type) {
    return program.lineage(type.asType()).stream()
        .flatMap(owner -> ElementFilter.methodsIn(owner.getEnclosedElements()).stream())
        .filter(method -> program.declaration(method) != null);
  }

  /** Returns the method of a named class in which a line lies, with its annotations. */
  public Optional<Method> at(SourceFile file, int line) {
    return program
        .declared(ExecutableElement.class)
        .filter(
            method -> {
              Span span = program.span(requireNonNull(program.declaration(method)));
              return span.file().equals(file)
                  && span.end() > 0
                  && span.line() <= line
                  && line <= file.lineAt(span.end());
            })
        .findFirst()
        .map(method -> new Method(program.owner(method), method.getSimpleName().toString()));
  }

  /**
   * Reads one test.
   *
   * @param parameters the simple names of their classes, which tell overloads apart
   */
  public TestSource read(Method test, List<String> parameters) throws SourceException {
    TypeElement type =
        program
            .declared(TypeElement.class)
            .filter(it -> program.name(it.asType()).equals(test.className()))
            .findFirst()
            .orElseThrow(() -> new SourceException("its class has no Java source"));
    ExecutableElement method =
        methodsOf(type)
            .filter(it -> it.getSimpleName().contentEquals(test.name()))
            .min(
                Comparator.<ExecutableElement, Boolean>comparing(
                        it -> !program.isAnnotated(it, TestCode.TEST))
                    .thenComparing(it -> !parametersOf(it).equals(parameters)))
            .orElseThrow(() -> new SourceException("its method has no Java source"));
    return known.computeIfAbsent(
        List.of(type, method),
        unused -> read(type, (MethodTree) requireNonNull(program.declaration(method))));
  }

  private List<String> parametersOf(ExecutableElement method) {
    return method.getParameters().stream()
        .map(it -> it.asType().toString().replaceAll("<.*>", "").replaceFirst(".*\\.", ""))
        .toList();
  }

  private TestSource read(TypeElement type, MethodTree tree) {
    List<Tree> code = TestCode.of(program, type, tree);
    var roles = new Roles(program, code, isProject);
    var literals = new Literals(program, code);
    Set<Tree> constants = constants(code);
    var inputs = new ArrayList<Literal>();
    var notes = new ArrayList<>(roles.notes());
    var taken = new HashMap<String, Integer>();
    for (Tree literal : literals.all()) {
      String name = literals.nameOf(literal);
      if (roles.feedsBothSides(literal)) {
        notes.add(
            "%s at %s flows into an oracle too, and is not varied"
                .formatted(name, program.span(literal).location()));
      } else if (roles.isInput(literal)
          && !roles.touchesAnOracle(literal)
          && !constants.contains(literal)) {
        int count = taken.merge(Names.key(name), 1, Integer::sum);
        inputs.add(literals.describe(literal, count == 1 ? name : name + "#" + count));
      }
    }
    List<ExecutableElement> callees =
        code.stream()
            .filter(roles::callsTheProject)
            .map(program::callee)
            .filter(Objects::nonNull)
            .toList();
    Span name = program.span(requireNonNullElse(tree.getReturnType(), tree));
    return new TestSource(
        name,
        inputs,
        roles.checks().stream().flatMap(this::check).distinct().toList(),
        code.stream().map(it -> program.span(it).file()).collect(toCollection(LinkedHashSet::new)),
        callees.stream().map(program::owner).filter(isProject).collect(toCollection(TreeSet::new)),
        callees.stream().map(callee -> program.owner(callee) + "." + callee).toList(),
        notes.stream().distinct().toList());
  }

  /** Returns what flows into an annotation or a label, anywhere in the test's files. */
  private Set<Tree> constants(List<Tree> code) {
    List<Tree> uses =
        code.stream()
            .map(tree -> program.span(tree).file())
            .distinct()
            .flatMap(program::treesOf)
            .filter(tree -> tree instanceof IdentifierTree || tree instanceof MemberSelectTree)
            .filter(
                tree -> program.variable(tree) != null && Literals.mustBeConstant(program, tree))
            .toList();
    return new DataFlow(program, code, tree -> false).into(uses);
  }

  /** A chain such as {@code assertThat(a).isEqualTo(b)} is marked once, as a whole. */
  private Stream<TestSource.Check> check(Tree assertion) {
    Tree whole = assertion;
    while (program.parent(whole) instanceof MemberSelectTree select
        && program.parent(select) instanceof MethodInvocationTree call) {
      whole = call;
    }
    Tree parent = program.parent(whole);
    if (whole instanceof AssertTree || parent instanceof ExpressionStatementTree) {
      Tree statement = whole instanceof AssertTree ? whole : parent;
      return Stream.of(
          new TestSource.Check(
              program.id(whole), program.span(statement), TestSource.Form.STATEMENT));
    }
    if (program.type(whole).getKind() == TypeKind.VOID) {
      return Stream.of(
          new TestSource.Check(program.id(whole), program.span(whole), TestSource.Form.BODY));
    }
    // A matcher or a tolerance inside an assertion has run if that has.
    return parent instanceof LambdaExpressionTree || parent instanceof VariableTree
        ? Stream.of(
            new TestSource.Check(program.id(whole), program.span(whole), TestSource.Form.VALUE))
        : Stream.empty();
  }

  /** Returns the tests' classes, by their files' names, with each input as a look-up. */
  public Map<String, byte[]> rewritten(List<TestSource> tests) throws SourceException {
    return new LookupWriter(tests).compile(javac);
  }
}
