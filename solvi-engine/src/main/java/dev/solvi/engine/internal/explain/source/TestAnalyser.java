package dev.solvi.engine.internal.explain.source;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;

import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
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

/** Analyses and rewrites the tests in some source files, which include their helpers. */
public final class TestAnalyser {
  /** A method, in the class that runs it. */
  public record Method(String className, String name) {}

  private final Javac javac;
  private final ResolvedSources sources;
  private final Predicate<String> isProject;
  private final Map<List<Element>, AnalysedTest> known = new HashMap<>();

  /**
   * Reads the files.
   *
   * @param isProject tells the binary names of the code under test
   */
  public TestAnalyser(Javac javac, List<SourceFile> files, Predicate<String> isProject)
      throws TestSourceException {
    this.javac = javac;
    this.sources = javac.read(files);
    this.isProject = isProject;
  }

  /** Returns the tests of all concrete classes, with those that they inherit. */
  public List<Method> tests() {
    return sources
        .declared(TypeElement.class)
        .filter(type -> !type.getModifiers().contains(Modifier.ABSTRACT))
        .flatMap(
            type ->
                methodsOf(type)
                    .filter(method -> sources.isAnnotated(method, ReachableTestCode.TEST))
                    .map(it -> new Method(sources.name(type.asType()), "" + it.getSimpleName())))
        .distinct()
        .toList();
  }

  private Stream<ExecutableElement> methodsOf(TypeElement type) {
    return sources.withSupertypes(type.asType()).stream()
        .flatMap(owner -> ElementFilter.methodsIn(owner.getEnclosedElements()).stream())
        .filter(method -> sources.declaration(method) != null);
  }

  /** Returns the method of a named class in which a line lies, with its annotations. */
  public Optional<Method> at(SourceFile file, int line) {
    return sources
        .declared(ExecutableElement.class)
        .filter(
            method -> {
              SourceSpan span = sources.span(requireNonNull(sources.declaration(method)));
              return span.file().equals(file)
                  && span.end() > 0
                  && span.line() <= line
                  && line <= file.lineAt(span.end());
            })
        .findFirst()
        .map(method -> new Method(sources.owner(method), method.getSimpleName().toString()));
  }

  /**
   * Reads one test.
   *
   * @param parameters the simple names of their classes, which tell overloads apart
   */
  public AnalysedTest read(Method test, List<String> parameters) throws TestSourceException {
    TypeElement type =
        sources
            .declared(TypeElement.class)
            .filter(it -> sources.name(it.asType()).equals(test.className()))
            .findFirst()
            .orElseThrow(() -> new TestSourceException("its class has no Java source"));
    ExecutableElement method =
        methodsOf(type)
            .filter(it -> it.getSimpleName().contentEquals(test.name()))
            .min(
                Comparator.<ExecutableElement, Boolean>comparing(
                        it -> !sources.isAnnotated(it, ReachableTestCode.TEST))
                    .thenComparing(it -> !parametersOf(it).equals(parameters)))
            .orElseThrow(() -> new TestSourceException("its method has no Java source"));
    return known.computeIfAbsent(
        List.of(type, method),
        unused -> read(type, (MethodTree) requireNonNull(sources.declaration(method))));
  }

  private List<String> parametersOf(ExecutableElement method) {
    return method.getParameters().stream()
        .map(it -> it.asType().toString().replaceAll("<.*>", "").replaceFirst(".*\\.", ""))
        .toList();
  }

  private AnalysedTest read(TypeElement type, MethodTree tree) {
    List<Tree> code = ReachableTestCode.of(sources, type, tree);
    var roles = new TestInputAnalysis(sources, code, isProject);
    var literals = new LiteralFinder(sources, code);
    Set<Tree> constants = constants(code);
    var inputs = new ArrayList<TestInput>();
    var notes = new ArrayList<>(roles.notes());
    var taken = new HashMap<String, Integer>();
    for (Tree literal : literals.all()) {
      String name = literals.nameOf(literal);
      if (roles.feedsBothSides(literal)) {
        notes.add(
            "%s at %s flows into an oracle too, and is not varied"
                .formatted(name, sources.span(literal).location()));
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
            .map(sources::callee)
            .filter(Objects::nonNull)
            .toList();
    SourceSpan name = sources.span(requireNonNullElse(tree.getReturnType(), tree));
    return new AnalysedTest(
        name,
        inputs,
        roles.checks().stream().flatMap(this::check).distinct().toList(),
        code.stream().map(it -> sources.span(it).file()).collect(toCollection(LinkedHashSet::new)),
        callees.stream().map(sources::owner).filter(isProject).collect(toCollection(TreeSet::new)),
        callees.stream().map(callee -> sources.owner(callee) + "." + callee).toList(),
        notes.stream().distinct().toList());
  }

  /** Returns what flows into an annotation or a label, anywhere in the test's files. */
  private Set<Tree> constants(List<Tree> code) {
    List<Tree> uses =
        code.stream()
            .map(tree -> sources.span(tree).file())
            .distinct()
            .flatMap(sources::treesOf)
            .filter(tree -> tree instanceof IdentifierTree || tree instanceof MemberSelectTree)
            .filter(
                tree ->
                    sources.variable(tree) != null && LiteralFinder.mustBeConstant(sources, tree))
            .toList();
    return new DataFlow(sources, code, tree -> false).into(uses);
  }

  /** A chain such as {@code assertThat(a).isEqualTo(b)} is marked once, as a whole. */
  private Stream<AnalysedTest.Check> check(Tree assertion) {
    Tree whole = assertion;
    while (sources.parent(whole) instanceof MemberSelectTree select
        && sources.parent(select) instanceof MethodInvocationTree call) {
      whole = call;
    }
    Tree parent = sources.parent(whole);
    Tree marked = parent instanceof ExpressionStatementTree ? parent : whole;
    AnalysedTest.Form form;
    if (marked instanceof StatementTree) {
      form = AnalysedTest.Form.STATEMENT;
    } else if (sources.type(whole).getKind() == TypeKind.VOID) {
      form = AnalysedTest.Form.BODY;
    } else if (parent instanceof LambdaExpressionTree || parent instanceof VariableTree) {
      form = AnalysedTest.Form.VALUE;
    } else {
      return Stream.empty(); // a matcher or a tolerance, which runs with the assertion around it
    }
    return Stream.of(new AnalysedTest.Check(sources.id(whole), sources.span(marked), form));
  }

  /** Returns the tests' classes, by their files' names, with each input as a look-up. */
  public Map<String, byte[]> rewritten(List<AnalysedTest> tests) throws TestSourceException {
    return new TestRewriter(tests).compile(javac);
  }
}
