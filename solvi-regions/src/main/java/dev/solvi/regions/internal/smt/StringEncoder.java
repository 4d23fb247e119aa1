package dev.solvi.regions.internal.smt;

import static dev.solvi.regions.internal.smt.SmtProblem.s;

import dev.solvi.regions.internal.term.PureFunction;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;

/** {@code String} in Z3's theory of sequences. */
record StringEncoder(SmtEncoding encoding) {

  static boolean isAbout(Term term) {
    return switch (term.op()) {
      case LENGTH, CONTAINS, STARTS_WITH, ENDS_WITH, INDEX_OF, CHAR_AT, MATCHES -> true;
      default -> term.sort() == Sort.TEXT;
    };
  }

  String encode(Term term) {
    if (term.isConstant()) {
      return SmtProblem.text((String) term.detail());
    }
    if (term.detail() instanceof PureFunction function) {
      return call(term, function.law());
    }
    String[] operands = encoding.all(term);
    return switch (term.op()) {
      case CONCAT -> s("str.++", operands);
      case LENGTH -> s("str.len", operands);
      case CONTAINS -> s("str.contains", operands);
      case STARTS_WITH -> s("str.prefixof", operands[1], operands[0]);
      case ENDS_WITH -> s("str.suffixof", operands[1], operands[0]);
      case INDEX_OF -> indexOf(operands[0], operands[1]);
      case CHAR_AT -> s("str.to_code", s("str.at", operands));
      case SUBSTRING -> s("str.substr", operands[0], operands[1], s("-", operands[2], operands[1]));
      default -> matches(operands[0], (String) term.detail());
    };
  }

  private String matches(String text, String pattern) {
    String regex = RegexTranslator.translate(pattern).orElse(null);
    if (regex == null) {
      return encoding.script.declare("Bool");
    }
    String exact = s("str.in_re", text, regex);
    if (encoding.approximate || !RegexTranslator.countsSurrogates(pattern)) {
      return exact;
    }
    String surrogate = s("re.range", SmtProblem.text("\ud800"), SmtProblem.text("\udfff"));
    String hasOne = s("str.in_re", text, s("re.++", "re.all", surrogate, "re.all"));
    return s("ite", hasOne, encoding.script.declare("Bool"), exact);
  }

  /** Z3 would search without end for what an index says of a prefix and of a part. */
  private String indexOf(String text, String part) {
    String index = encoding.script.define("Int", s("str.indexof", text, part, "0"));
    encoding.script.assume(s("=", s("=", index, "0"), s("str.prefixof", part, text)));
    encoding.script.assume(s("=", s(">=", index, "0"), s("str.contains", text, part)));
    return index;
  }

  /** Encodes a call. The approximate encoding assumes that the argument is already normalized. */
  private String call(Term term, PureFunction.Law law) {
    if (law == PureFunction.Law.NONE) {
      return encoding.script.declare("String");
    }
    String text = encoding.of(term.argument(0));
    String tidy = encoding.approximate ? text : encoding.script.declare("String");
    encoding.script.assume(
        law == PureFunction.Law.TRIMS
            ? s("str.contains", text, tidy)
            : s("=", s("=", text, "\"\""), s("=", tidy, "\"\"")));
    return tidy;
  }
}
