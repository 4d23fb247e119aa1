package dev.solvi.regions.internal.term;

import static java.util.Comparator.comparing;

import java.lang.ref.WeakReference;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/** An expression over the inputs. Equal terms are one object, so they compare in constant time. */
public final class Term {
  private static final Map<Key, WeakReference<Term>> INTERNED = new WeakHashMap<>();

  private record Key(Op op, Sort sort, Object detail, List<Term> arguments) {
    /** Each domain has variables with the same ids, whose own hashes would all collide. */
    @Override
    public int hashCode() {
      return op == Op.VARIABLE
          ? System.identityHashCode(detail)
          : (op.hashCode() * 31 + detail.hashCode()) * 31 + arguments.hashCode();
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Key key
          && op == key.op
          && sort == key.sort
          && detail.equals(key.detail)
          && arguments.equals(key.arguments);
    }
  }

  private final Key key;
  private final int depth;
  private final List<Variable> variables;
  private final Bounds bounds;

  private Term(Key key) {
    this.key = key;
    var all = new LinkedHashSet<Variable>();
    if (key.op == Op.VARIABLE) {
      all.add((Variable) key.detail);
    }
    int deepest = 0;
    for (Term argument : key.op == Op.NAMED ? key.arguments.subList(0, 1) : key.arguments) {
      all.addAll(argument.variables);
      deepest = Math.max(deepest, argument.depth);
    }
    this.depth = deepest + 1;
    this.variables =
        all.stream().sorted(comparing(each -> each.role() == Variable.Role.TODAY)).toList();
    this.bounds = Bounds.of(key.op, key.sort, key.detail, key.arguments);
  }

  /** Returns the term as it is given; {@link Terms} and {@link Conditions} simplify first. */
  static synchronized Term intern(Op op, Sort sort, Object detail, List<Term> arguments) {
    var key = new Key(op, sort, detail, arguments);
    WeakReference<Term> known = INTERNED.get(key);
    Term term = known == null ? null : known.get();
    if (term == null) {
      term = new Term(key);
      INTERNED.remove(key); // the weak key must be the one that the new term holds
      INTERNED.put(key, new WeakReference<>(term));
    }
    return term;
  }

  public Op op() {
    return key.op;
  }

  public Sort sort() {
    return key.sort;
  }

  /** Returns a constant's value, or what else the operation takes besides terms. */
  public Object detail() {
    return key.detail;
  }

  public List<Term> arguments() {
    return key.arguments;
  }

  public Term argument(int index) {
    return key.arguments.get(index);
  }

  public boolean isConstant() {
    return key.op == Op.CONSTANT;
  }

  /** Returns the definition behind any names. */
  public Term definition() {
    return key.op == Op.NAMED ? argument(0).definition() : this;
  }

  public int depth() {
    return depth;
  }

  public List<Variable> variables() {
    return variables;
  }

  public Bounds bounds() {
    return bounds;
  }

  /** Returns each distinct part of the terms' meanings once, arguments first. */
  public static Set<Term> parts(Collection<Term> terms) {
    var parts = new LinkedHashSet<Term>();
    terms.forEach(term -> term.collect(parts));
    return parts;
  }

  private void collect(Set<Term> parts) {
    Term definition = definition();
    if (!parts.contains(definition)) {
      definition.arguments().forEach(argument -> argument.collect(parts));
      parts.add(definition);
    }
  }

  @Override
  public String toString() {
    return TermPrinter.print(this);
  }
}
