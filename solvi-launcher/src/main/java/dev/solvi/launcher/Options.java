package dev.solvi.launcher;

import static dev.solvi.launcher.OptionType.COUNT;
import static dev.solvi.launcher.OptionType.FLAG;
import static dev.solvi.launcher.OptionType.INTEGER;
import static dev.solvi.launcher.OptionType.LOCATION;
import static dev.solvi.launcher.OptionType.LOCATION_OR_OWN;
import static dev.solvi.launcher.OptionType.PATH;
import static dev.solvi.launcher.OptionType.PERCENTAGE;
import static dev.solvi.launcher.OptionType.POSITIVE;
import static dev.solvi.launcher.OptionType.PROPORTION;
import static dev.solvi.launcher.OptionType.SHARE;
import static dev.solvi.launcher.OptionType.TEXT;
import static dev.solvi.launcher.OptionType.TEXTS;
import static dev.solvi.launcher.OptionType.TOLERANCE;
import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The table of options. Each is declared once, as a constant here. The Maven plugin's descriptor
 * and {@code docs/reference.md} are made from these rows, so a new option takes a row and the code
 * that reads it.
 */
public final class Options {
  // The goals that have a group of options in common.
  private static final Set<Goal> ALL = EnumSet.allOf(Goal.class);
  private static final Set<Goal> FORKING = without(ALL, Goal.PREFETCH);
  private static final Set<Goal> RUNNING_CODE = without(FORKING, Goal.STORE);
  private static final Set<Goal> WITH_SUBJECT = without(RUNNING_CODE, Goal.INTEGRATION_TEST);
  private static final Set<Goal> TESTING = goals(Goal.TEST, Goal.VERIFY);
  private static final Set<Goal> DIFFING = goals(Goal.DIFF, Goal.VERIFY);
  private static final Set<Goal> MUTATING = goals(Goal.MUTATE, Goal.VERIFY);
  private static final Set<Goal> MEASURING = goals(Goal.ACCEPT, Goal.HONESTY, Goal.VERIFY);
  private static final Set<Goal> GATES =
      with(TESTING, Goal.DIFF, Goal.MUTATE, Goal.COMPARE, Goal.HONESTY);
  private static final Set<Goal> EXPLAINING = with(TESTING, Goal.EXPLAIN);
  private static final Set<Goal> VARYING = with(EXPLAINING, Goal.INTEGRATION_TEST);
  private static final Set<Goal> SCANNING = with(DIFFING, Goal.ACCEPT, Goal.REVIEW);
  private static final Set<Goal> RERUNNING = with(SCANNING, Goal.EXPLAIN);
  private static final Set<Goal> READING_DATA = with(RERUNNING, Goal.PIN, Goal.RECORD);
  private static final Set<Goal> SOLVING = goals(Goal.COMPARE, Goal.MUTATE, Goal.REGIONS);

  // Skipping and failing

  static final Option<Boolean> SKIP = row("skip", FLAG, "false", ALL).means("Skips the goal.");
  public static final Option<Boolean> SKIP_TESTS =
      row("skipTests", FLAG, "false", with(GATES, Goal.INTEGRATION_TEST))
          .notRepeated()
          .means("Skips the goal, together with the build's tests.");
  public static final Option<Boolean> TEST_FAILURE_IGNORE =
      row("testFailureIgnore", FLAG, "false", GATES)
          .notRepeated()
          .means(
              "Reports failures without failing the build. A JVM that died or an unreadable baseline fails it all the same.");

  // The forked JVM

  static final Option<Integer> TIMEOUT =
      row("timeout", COUNT, "10", RUNNING_CODE)
          .means(
              "Seconds for one decision; 0 for no limit. Setting up a subject may take twelve times as long.");
  static final Option<Boolean> ALLOW_LIVE =
      row("allowLive", FLAG, "false", without(WITH_SUBJECT, Goal.INIT))
          .means(
              "Lets recorded and generated inputs, and mutants, use sockets, processes and databases that are not in memory. Without it they are stopped first.");
  static final Option<String> ARG_LINE =
      row("argLine", TEXT, FORKING)
          .notRepeated()
          .means(
              "Options for the forked JVM. They follow Surefire's argLine, which the fork also gets. As there, @{name} stands for a property's value at the time of the run.");
  static final Option<Path> JVM =
      row("jvm", PATH, FORKING)
          .means(
              "The java executable, or the JDK's folder, to fork. By default Surefire's, the toolchain's, or else the one that runs the build.");

  // The subject

  static final Option<String> TASK =
      row("task", TEXT, WITH_SUBJECT)
          .means(
              "A catalog class, such as com.acme.Leave: the subject where a case file names none.");
  static final Option<String> SYSTEM =
      row("system", TEXT, WITH_SUBJECT)
          .means(
              "A static method that builds a DecisionSystem, such as com.acme.Systems#leave: the subject where a case file names none.");
  static final Option<String> METHOD =
      row("method", TEXT, WITH_SUBJECT)
          .means(
              "Any method, such as com.acme.Payments#authorize: the subject where a case file names none.");
  static final Option<String> DMN =
      row("dmn", TEXT, WITH_SUBJECT)
          .means(
              "A DMN model on the class path, such as credit.dmn: the subject where a case file names none.");
  static final Option<String> INSTANCE =
      row("instance", TEXT, with(READING_DATA, Goal.COMPARE, Goal.REGIONS))
          .means(
              "A static method that supplies the configured subject's receiver. By default as in its case files.");
  static final Option<String> MAPPER =
      row("mapper", TEXT, INSTANCE.goals())
          .means(
              "A static method that returns the Jackson mapper for the configured subject. By default as in its case files.");
  static final Option<String> NAME =
      row("name", TEXT, READING_DATA)
          .means(
              "What the configured subject is called in stores, if not by its own name, as after a rename.");

  // Cases and corpora

  static final Option<List<String>> CASES =
      row("cases", TEXTS, without(RUNNING_CODE, Goal.INIT))
          .means(
              "Case files and corpora, or folders to search for cases.json, *.cases.json, the same with .csv or .xlsx, and *.corpus.json. By default src/test and src/main.");
  static final Option<String> FILTER =
      row("filter", TEXT, with(VARYING, Goal.ACCEPT, Goal.MUTATE))
          .notRepeated()
          .means(
              "Runs only the cases, and the corpus files, whose names match this glob, in which * is any text and ? any character.");
  static final Option<String> STORE =
      row("store", LOCATION_OR_OWN, with(TESTING, Goal.RECORD, Goal.STORE))
          .notRepeated()
          .means(
              "Where to save the decisions: a path or a JDBC URL, never the baseline. In test and verify, true means the system's own store, and false none. In store, the one to look after.");
  static final Option<List<String>> SERVERS =
      row("servers", TEXTS, goals(Goal.INTEGRATION_TEST))
          .means(
              "The ids of the servers in the build's settings whose credentials case files may send.");
  static final Option<Path> CORPUS =
      row("corpus", PATH, goals(Goal.PIN))
          .means(
              "The one *.corpus.json to pin. An import needs it unless the module has just one, and makes it if it does not exist.");
  static final Option<List<String>> FIELDS =
      row("fields", TEXTS, goals(Goal.PIN))
          .means(
              "The inputs and external facts that an import keeps, such as text or order.lines.sku; they are saved as the corpus's fields. By default those, or else all that the subject reads.");
  static final Option<Boolean> FORCE =
      row("force", FLAG, "false", goals(Goal.PIN)).means("Raises the ceilings that are exceeded.");

  // Looking after a store

  static final Option<String> HEAD =
      row("head", TEXT, goals(Goal.STORE))
          .means("A head that an earlier run printed. The chain must still lead through it.");
  static final Option<String> PURGE =
      row("purge", TEXT, goals(Goal.STORE))
          .means(
              "Erases the decisions that are older than an age, such as 90d, or were made before a day (in UTC) or time.");
  static final Option<String> ERASE =
      row("erase", TEXT, goals(Goal.STORE))
          .notRepeated()
          .means(
              "Erases the decisions whose input has a value at a path, such as applicant.id=4711. It fails if there is none.");
  static final Option<String> PSEUDONYM_KEY =
      row("pseudonymKey", TEXT, goals(Goal.STORE))
          .notRepeated()
          .means(
              "The key of the recorder's pseudonyms, by which erase finds the value's pseudonym too.");
  static final Option<Path> EXPORT =
      row("export", PATH, goals(Goal.STORE))
          .means(
              "A new *.db or *.jsonl file to copy the store to, whole even beside live writers.");

  // Fuzzing and explaining

  static final Option<Long> SEED =
      row("seed", INTEGER, "0", with(VARYING, Goal.MUTATE, Goal.REVIEW, Goal.COMPARE))
          .notRepeated()
          .means(
              "The seed of all randomness. The same seed gives the same result on every machine.");
  static final Option<String> PALETTE =
      row("palette", TEXT, VARYING)
          .means(
              "The characters that are put into varied texts. By default those of the kinds that the text has.");
  static final Option<List<String>> FROZEN =
      row("frozen", TEXTS, VARYING)
          .means(
              "The inputs that are never varied, such as id or applicant.country. A name means every input whose path ends so.");
  static final Option<List<String>> RANGES =
      row("ranges", TEXTS, with(VARYING, Goal.COMPARE, Goal.MUTATE, Goal.REGIONS))
          .means(
              "The ranges of inputs, such as age=18..99 or start=2026-01-01.., and for the solver also the lengths of texts and lists and the scale of decimals, such as name=..20, items.size=1..5 or amount.decimals=2..2.");
  static final Option<Integer> MAX_STEPS =
      row("maxSteps", COUNT, "1000000", with(EXPLAINING, Goal.MUTATE, Goal.COMPARE))
          .means(
              "The calls and rounds of loops in one decision after which a varied input or a mutant counts as hanging. It may always take a hundred times as many as the cases.");
  static final Option<List<String>> PATH_INCLUDES =
      row("pathIncludes", TEXTS, EXPLAINING)
          .means(
              "Libraries' classes or packages to follow like the project's own, such as com.acme.rules.");
  static final Option<List<String>> PATH_EXCLUDES =
      row("pathExcludes", TEXTS, EXPLAINING)
          .means("Classes or packages to leave out of paths and branch counts, such as *Logger.");
  static final Option<Integer> FUZZ =
      row("fuzz", COUNT, "0", TESTING)
          .notRepeated()
          .means("How many mutated inputs are run for each case.");
  static final Option<Integer> FUZZ_SERVICE =
      row("fuzzService", COUNT, "0", goals(Goal.INTEGRATION_TEST))
          .notRepeated()
          .means(
              "How many mutated inputs the service is sent for each case. A 5xx status is a finding. The fuzz parameter never reaches a service.");
  static final Option<Boolean> FUZZ_NULLS =
      row("fuzzNulls", FLAG, "false", with(TESTING, Goal.INTEGRATION_TEST))
          .means(
              "Whether fuzzing makes any input of an existing method null or absent, plausible or not.");
  static final Option<Boolean> FUZZ_STRICT =
      row("fuzzStrict", FLAG, "false", TESTING)
          .means(
              "Whether a fuzzed input on which a catalog's part throws is a finding rather than a warning.");
  static final Option<Integer> EXPLAIN =
      row("explain", COUNT, EXPLAINING)
          .notRepeated()
          .means(
              "How many failures are explained at most; 0 for none. By default 3, and 10 in explain.");
  static final Option<Integer> VARIANTS =
      row("variants", COUNT, "1000", with(EXPLAINING, Goal.COMPARE))
          .notRepeated()
          .means(
              "How many variants an explanation tries, before it takes the best ones to their edges. In compare, the most inputs that are generated for a decision beside the solver; five times as many if that leaves a gap.");
  static final Option<Integer> TIME_LIMIT =
      row("timeLimit", COUNT, with(EXPLAINING, Goal.COMPARE, Goal.REGIONS))
          .notRepeated()
          .means(
              "Seconds for each explanation, by default 60; in test and verify, the explanations share it. In compare and regions, seconds for all decisions of a module, by default 120, which only the command line can lower. 0 for no limit.");
  static final Option<Boolean> SHOW_PATHS =
      row("showPaths", FLAG, "true", EXPLAINING)
          .notRepeated()
          .means("Whether explanations show the diffs of paths.");
  static final Option<String> DECISION =
      row("decision", TEXT, goals(Goal.EXPLAIN, Goal.REVIEW))
          .means(
              "The baseline's decision to explain, or in review to save as a case: its record or line number, or its id. With a baseline on the command line and no decision, the first of each kind of change is explained.");
  static final Option<String> TEST =
      row("test", TEXT, goals(Goal.EXPLAIN))
          .means(
              "The JUnit tests to explain, separated by commas: PriceTest, PriceTest#rounds, a row such as PriceTest#rounds[2], or PriceTest.java:12. Names may be globs. A test that passes is explained only if its method is named.");

  // Files of inputs and decisions

  public static final Option<String> BASELINE =
      row("baseline", LOCATION, with(RERUNNING, Goal.PIN))
          .means(
              "The decisions to compare against: a store's path or JDBC URL, a log, an export, or a folder, zip archive or glob of logs and exports. An empty one on the command line is an error, and false turns the configured one off. In pin, the decisions to import, which count only on the command line.");
  static final Option<String> INPUTS =
      row("inputs", LOCATION, goals(Goal.RECORD, Goal.PIN))
          .means(
              "JSON Lines, CSV, a workbook or Parquet, with one state a row, or a folder, zip archive or glob of such files. In pin, the rows to import, which count only on the command line.");
  static final Option<Boolean> APPEND =
      row("append", FLAG, "false", goals(Goal.RECORD))
          .means("Adds to a store file that already exists, which is otherwise refused.");
  static final Option<List<String>> SHOW_VALUES =
      row("showValues", TEXTS, with(READING_DATA, Goal.TEST))
          .notRepeated()
          .means(
              "Lets production data into reports: true for all, or the inputs, steps and questions that may be shown, or paths in them. By default none. Only true shows the values of the cases that a blind review wrote.");
  static final Option<String> STATE_POINTER =
      row("statePointer", TEXT, READING_DATA)
          .means(
              "Where a JSON Lines file has its inputs, as a JSON pointer; / for the whole line. By default /state.");
  static final Option<String> ANSWERS_POINTER =
      row("answersPointer", TEXT, without(READING_DATA, Goal.RECORD))
          .means("Where a JSON Lines log has its answers. By default /answers.");
  static final Option<String> TIME_POINTER =
      row("timePointer", TEXT, READING_DATA)
          .means(
              "Where a JSON Lines file has each decision's time. By default /time, /timestamp, /@timestamp or /clock.");
  static final Option<String> DECIMAL =
      row("decimal", TEXT, READING_DATA)
          .means(
              "A table's decimal separator, \".\" or \",\". Needed where a column has numbers like 1,250 and none that shows the separator.");
  static final Option<String> DATE_ORDER =
      row("dateOrder", TEXT, READING_DATA)
          .means(
              "A table's order of day and month, dmy or mdy. Needed where a column has dates like 03/04/2026 and none that shows the order.");
  static final Option<String> ENCODING =
      row("encoding", TEXT, READING_DATA)
          .means(
              "The encoding of a CSV file or a log that is neither UTF-8 nor UTF-16, such as windows-1252. A byte-order mark overrides it.");
  static final Option<String> TIME_COLUMN =
      row("timeColumn", TEXT, READING_DATA)
          .means(
              "The column of a CSV file, a workbook or Parquet with each decision's time. By default one named time, timestamp or decided_at that is neither an input nor a question.");
  static final Option<Integer> THREADS =
      row("threads", COUNT, "0", with(SCANNING, Goal.RECORD))
          .means(
              "How many decisions run at once; 0 for one per core. Set 1 for code that is not thread-safe.");

  // Which decisions of a baseline are re-run

  static final Option<String> QUESTION =
      row("question", TEXT, with(RERUNNING, Goal.COMPARE, Goal.REGIONS))
          .means(
              "Re-runs only decisions in which this question was asked, or has this path. It must hold for the same recorded answer as answer, status and safeguard. In compare and regions, takes only this question of a catalog.");
  static final Option<String> ANSWER =
      row("answer", TEXT, RERUNNING).means("Re-runs only decisions that had this answer.");
  static final Option<String> STATUS =
      row("status", TEXT, RERUNNING)
          .means(
              "Re-runs only decisions that had an answer with this status: ok, forced or abstain.");
  static final Option<String> SAFEGUARD =
      row("safeguard", TEXT, RERUNNING)
          .means("Re-runs only decisions in which this safeguard fired.");
  static final Option<String> MODEL =
      row("model", TEXT, RERUNNING)
          .means("Re-runs only decisions that used this model: its id, or id@version.");
  static final Option<String> FINGERPRINT =
      row("fingerprint", TEXT, RERUNNING)
          .means("Re-runs only decisions whose catalog's fingerprint starts so.");
  static final Option<String> TAG =
      row("tag", TEXT, RERUNNING)
          .means(
              "Re-runs only decisions with this tag. Evaluation traffic is left out unless it is evaluation or *.");
  static final Option<String> SINCE =
      row("since", TEXT, with(RERUNNING, Goal.STORE))
          .means("Re-runs, or exports, only decisions made at or after this day (in UTC) or time.");
  static final Option<String> UNTIL =
      row("until", TEXT, RERUNNING)
          .means("Re-runs only decisions made before this day (in UTC) or time.");
  static final Option<Integer> LIMIT =
      row("limit", COUNT, RERUNNING)
          .means("Re-runs only the first so many decisions that pass the filters.");
  static final Option<OptionType.Shard> SHARD =
      row("shard", SHARE, "1/1", RERUNNING)
          .notRepeated()
          .means("Re-runs one share of the baseline, such as 2/8, for a CI matrix.");
  static final Option<Path> TALLIES =
      row("tallies", PATH, DIFFING)
          .notRepeated()
          .means(
              "The folder of the shards' tallies. With shard, the diff writes its tally there and judges nothing. Without, it merges all the tallies in or below the folder into one report and one verdict.");

  // A diff on Spark

  static final Option<String> SPARK =
      row("spark", TEXT, with(DIFFING, Goal.PREFETCH))
          .notRepeated()
          .means(
              "Runs the diff on Spark: a master's URL such as spark://host:7077, or submit, which only writes a bundle for spark-submit; false turns the configured one off. With it, prefetch fetches Spark too.");
  static final Option<String> SPARK_VERSION =
      row("sparkVersion", TEXT, with(DIFFING, Goal.PREFETCH))
          .notRepeated()
          .means(
              "The version of Spark 4 that the master runs. By default the one that solvi was built with.");
  static final Option<List<String>> SPARK_CONF =
      row("sparkConf", TEXTS, DIFFING)
          .notRepeated()
          .means("Spark's settings for a diff on a master, such as spark.cores.max=64.");

  // Judging a diff

  public static final Option<List<String>> AGAINST =
      row("against", TEXTS, with(RERUNNING, Goal.COMPARE))
          .means(
              "The earlier build: a commit, as in git:origin/main, a version of this artifact, a jar or a classes folder. With a baseline, it is the build that made the baseline, and tells the causes of changes. Without it, a diff that fails takes the build that the records name; false turns that off.");
  static final Option<Double> MAX_CHANGED =
      row("maxChanged", PERCENTAGE, "0", DIFFING)
          .means("The percentage of decisions that may change without failing the build.");
  static final Option<Double> MAX_ERRORS =
      row("maxErrors", PERCENTAGE, "0", with(DIFFING, Goal.ACCEPT))
          .means("The percentage of decisions that may fail to re-run without failing the build.");
  static final Option<List<String>> BY =
      row("by", TEXTS, DIFFING)
          .means(
              "The fields that divide a diff into segments, with bands for numbers and dates: country,amount:1000:5000,time:month. Reports then show their values, for five decisions or more.");
  static final Option<List<String>> SUM =
      row("sum", TEXTS, DIFFING)
          .means(
              "The inputs to add up behind each move and in each segment, such as amount. Each currency has its own sum.");
  static final Option<String> FAVOURABLE =
      row("favourable", TEXT, DIFFING)
          .means(
              "The answer whose rate in each segment is held against the best segment's: outcome:APPROVE.");
  static final Option<String> TRUTH =
      row("truth", TEXT, DIFFING)
          .means(
              "A question, and the field of the baseline that has its true outcome: outcome:trueOutcome. The diff counts the answers that became right and wrong.");
  static final Option<List<String>> LIMITS =
      row("limits", TEXTS, DIFFING)
          .means(
              "What a diff's figures must keep to, even if its changes are accepted: rate(outcome:APPROVE) >= 40%, or changed <= 5% in each country.");
  static final Option<Integer> MIN_COUNT =
      row("minCount", COUNT, "1", SCANNING)
          .means(
              "The fewest decisions that the baseline must have, whatever the filters. It catches a copy that has lost its newest.");
  static final Option<Boolean> CHECK_CHAIN =
      row("checkChain", FLAG, "true", with(SCANNING, Goal.STORE))
          .means(
              "Whether a store's broken hash chain fails the build. In store, whether it stops purging and erasing.");
  static final Option<Double> CONFIDENCE_TOLERANCE =
      row("confidenceTolerance", TOLERANCE, "0.01", RERUNNING)
          .means("How far a confidence may move without being a change, from 0 to 1, or off.");
  static final Option<List<String>> IGNORE =
      row("ignore", TEXTS, RERUNNING)
          .means(
              "The questions and paths that are not compared, such as an id or a time stamp: quoteId,lines.id.");
  static final Option<List<String>> RENAMED =
      row("renamed", TEXTS, RERUNNING)
          .means(
              "The inputs, questions, constants, classes and methods that have another name than in the baseline: country=countryCode,OK=APPROVED.");
  static final Option<List<String>> DEFAULTS =
      row("defaults", TEXTS, RERUNNING)
          .means(
              "Values for the inputs and reads that the baseline's decisions lack: applicant.pep=false,bureau.flagged=false. A value is JSON or a bare text; with none, the input stays absent.");

  // Collaborators

  static final Option<List<String>> WATCH =
      row("watch", TEXTS, WITH_SUBJECT)
          .means(
              "Types that are collaborators, and get a stand-in wherever the receiver needs one: com.acme.Bureau. Those that a record or a case's given names need not be listed.");
  static final Option<List<String>> READS =
      row("reads", TEXTS, WITH_SUBJECT)
          .means(
              "Calls that only read, whatever their names suggest: bureau.assess, or bureau for all of its calls.");
  static final Option<List<String>> WRITES =
      row("writes", TEXTS, WITH_SUBJECT)
          .means(
              "Calls that write, whatever their names suggest: payments.charge, or payments for all of its calls.");

  // Accepting and reviewing

  static final Option<String> ACCEPT =
      row(
              "accept",
              OptionType.oneOf("diff", "cases", "honesty"),
              "diff",
              goals(Goal.ACCEPT, Goal.HONESTY))
          .notRepeated()
          .means(
              "What to accept: diff, cases, or honesty. In honesty, it counts only on the command line.");
  static final Option<String> REASON =
      row("reason", TEXT, goals(Goal.ACCEPT))
          .notRepeated()
          .means(
              "Why a diff's changes are intended. It is written beside them. Without it, accept only renews the entries that still match, and drops the stale.");
  static final Option<List<String>> ONLY =
      row("only", TEXTS, goals(Goal.ACCEPT))
          .notRepeated()
          .means(
              "The groups of a diff to accept, each as path, path:new or path:old:new, such as premium:up,outcome:APPROVE:REFER. The others stay red.");
  static final Option<Integer> SAMPLE =
      row("sample", OptionType.between(1, 1000), "40", goals(Goal.REVIEW))
          .means("How many changed decisions to draw, from 1 to 1,000.");
  static final Option<Path> VERDICTS =
      row("verdicts", PATH, goals(Goal.REVIEW))
          .means("The file that a review page has saved. With it, no new review is made.");
  static final Option<Path> KEY =
      row("key", PATH, goals(Goal.REVIEW))
          .means(
              "The key of the verdicts, if it is neither in target/solvi-review nor beside them.");
  static final Option<Path> OUTPUT =
      row("output", PATH, goals(Goal.MUTATE, Goal.REGIONS, Goal.REVIEW))
          .means(
              "The folder to write to. In regions, and in mutate with solve, it gets the tests, in the subject's package; it may be src/test/resources, and is by default target/solvi/generated. In review it gets the page and its key, or the verdicts' cases, and is by default target/solvi-review.");

  // Labelled sets

  static final Option<Double> RISK =
      row("risk", PROPORTION, "0.10", MEASURING)
          .means(
              "The share of wrong answers at which the coverage of a labelled set is measured. Another risk needs a new baseline.");
  static final Option<Double> HONESTY_TOLERANCE =
      row("honestyTolerance", PROPORTION, "0.02", MEASURING)
          .means(
              "How much worse than its baseline a metric of a labelled set may be; 0.02 is two percentage points.");

  // Mutation

  static final Option<Double> MIN_SCORE =
      row("minScore", PERCENTAGE, MUTATING)
          .means(
              "The percentage of mutants that must be killed, of those without an equivalence note. Without it, mutate only reports, and verify does not mutate.");
  static final Option<List<String>> TARGETS =
      row("targets", TEXTS, MUTATING)
          .means(
              "The packages, classes or methods to mutate, such as com.acme.rules, Pricing#fee or *Policy. Constructors are #new, and static fields #static. By default all that the subjects reach.");
  static final Option<List<String>> EXCLUDES =
      row("excludes", TEXTS, MUTATING)
          .means("The packages, classes or methods to leave unmutated, such as *Mapper.");
  static final Option<Integer> MAX_MUTANTS =
      row("maxMutants", COUNT, "0", MUTATING)
          .means("Tries a sample of so many mutants, which the seed draws; 0 for all.");
  static final Option<Boolean> SOLVE =
      row("solve", FLAG, "false", goals(Goal.MUTATE))
          .means(
              "Has the solver write a case that kills each living mutant, or prove that none can. Without it, the solver's parameters have no effect in mutate.");

  // The solver

  static final Option<String> ASSUME =
      row("assume", TEXT, SOLVING)
          .means(
              "Java conditions that the inputs meet, with ; between them, such as income > debt; loan.kind() == CAR. Each holds for the decisions that have its parameters. Needs a JDK.");
  static final Option<Boolean> ALLOW_NULL =
      row("allowNull", FLAG, SOLVING)
          .means(
              "Unless it is false, a proof covers null in any input that is no primitive. With false, one is null only if the code or a case says so. With true, each null gets its own regions.");
  static final Option<Boolean> ALLOW_NAN =
      row("allowNaN", FLAG, SOLVING)
          .means(
              "Unless it is false, a proof covers NaN and the infinities in a double or a float of the input. With true, NaN gets its own regions.");
  static final Option<Boolean> ALLOW_THROWS =
      row("allowThrows", FLAG, "true", SOLVING)
          .means(
              "Lets any call to a collaborator fail in a proof. With false, a call throws only what the code catches, and a future has not failed.");
  static final Option<Integer> MAX_ITEMS =
      row("maxItems", OptionType.between(0, 50), SOLVING)
          .means(
              "The most items in a list of the input, up to 50. A proof then holds only for such lists. Without it, a length that the solver has not covered is a gap.");
  static final Option<List<String>> OPAQUE =
      row("opaque", TEXTS, SOLVING)
          .means(
              "Methods that the solver calls but does not look into, such as com.acme.Risk#score. Their branches make no regions, which is reported as a gap.");
  static final Option<List<String>> REPLACE =
      row("replace", TEXTS, SOLVING)
          .means(
              "Methods in whose place the solver reads a simpler, static one with the same parameters, such as com.acme.Risk#score=com.acme.Rough#score. The tests expect the real answers. It is reported as a gap.");
  static final Option<Integer> MAX_REGIONS =
      row("maxRegions", POSITIVE, "2000", SOLVING)
          .means(
              "The most regions that the solver finds in one decision. It tries new branches first, and reports the rest as a gap.");
  static final Option<String> FORMAT =
      row("format", OptionType.oneOf("cases", "junit"), "cases", goals(Goal.REGIONS))
          .means(
              "The form of the tests: cases, or junit for a parameterized JUnit 5 class with your own types. That needs junit-jupiter, a method that a test can call, and a result with no array or queue inside it.");
  static final Option<String> GROUP_BY =
      row("groupBy", OptionType.oneOf("region", "outcome"), "region", goals(Goal.REGIONS))
          .means(
              "With region, shows and tests every region; with outcome, one for each result, besides the boundaries.");
  static final Option<Boolean> ONLY_UNCOVERED =
      row("onlyUncovered", FLAG, "false", goals(Goal.REGIONS))
          .means(
              "Leaves out the tests of the regions that have a case, and the inputs that are one.");

  /** Stands last, as it reads the constants above. */
  private static final Map<String, Option<?>> BY_NAME = constantsByName();

  private Options() {}

  /** Returns every option, in the order of their names. */
  public static List<Option<?>> all() {
    return List.copyOf(BY_NAME.values());
  }

  /** Returns the options that a goal uses, in the order of their names. */
  public static List<Option<?>> of(Goal goal) {
    return all().stream().filter(option -> option.goals().contains(goal)).toList();
  }

  public static Optional<Option<?>> named(String name) {
    return Optional.ofNullable(BY_NAME.get(name));
  }

  private static Map<String, Option<?>> constantsByName() {
    var byName = new TreeMap<String, Option<?>>();
    for (Field field : Options.class.getDeclaredFields()) {
      if (field.getType() == Option.class) {
        Option<?> option = valueOf(field);
        if (byName.put(option.name(), option) != null) {
          throw new IllegalStateException(option + " is declared twice");
        }
      }
    }
    return byName;
  }

  private static Option<?> valueOf(Field constant) {
    try {
      return (Option<?>) requireNonNull(constant.get(null), constant.getName());
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static <T> Option<T> row(String name, OptionType<T> type, Set<Goal> goals) {
    return new Option<>(name, type, null, Collections.unmodifiableSet(goals), true, "");
  }

  private static <T> Option<T> row(String name, OptionType<T> type, String value, Set<Goal> goals) {
    return new Option<>(name, type, value, Collections.unmodifiableSet(goals), true, "");
  }

  private static Set<Goal> goals(Goal first, Goal... more) {
    return EnumSet.of(first, more);
  }

  private static Set<Goal> with(Set<Goal> goals, Goal... more) {
    Set<Goal> all = EnumSet.copyOf(goals);
    Collections.addAll(all, more);
    return all;
  }

  private static Set<Goal> without(Set<Goal> goals, Goal one) {
    Set<Goal> rest = EnumSet.copyOf(goals);
    rest.remove(one);
    return rest;
  }
}
