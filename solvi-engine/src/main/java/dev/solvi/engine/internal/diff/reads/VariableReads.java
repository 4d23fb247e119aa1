package dev.solvi.engine.internal.diff.reads;

import dev.solvi.engine.internal.diff.logic.LogicDigest;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.internal.json.Sha256;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The environment variables that a slice's code has asked for.
 *
 * @param asked the names that were looked up, whether they are set or not
 * @param own those of them that count even if they describe the machine
 * @param settings those that Spring Boot has looked for. It binds a variable only if its name
 *     starts with one of them, however that is spelt
 * @param all whether other code has gone through all variables, so that any may matter
 * @param digests of the values of those that are set and count
 */
public record VariableReads(
    Set<String> asked,
    Set<String> own,
    Set<String> settings,
    boolean all,
    Map<String, String> digests) {

  /** What shells, operating systems, tools and CI servers set. */
  private static final Pattern OF_THE_MACHINE =
      Pattern.compile(
          "(?i)_.*|PATH|PATHEXT|(\\w+_)?HOME|HOME(DRIVE|PATH)|HOST(NAME|TYPE)?|USER(NAME|PROFILE|DOMAIN)?"
              + "|LOGNAME|SHELL|SHLVL|(OLD)?PWD|(COLOR)?TERM|LANG(UAGE)?|TZ|TE?MP(DIR)?|MAIL|EDITOR"
              + "|PAGER|DISPLAY|OS(TYPE)?|COMPUTERNAME|ComSpec|System(Root|Drive)|windir|(LOCAL)?APPDATA"
              + "|Program(Files|Data|W6432).*|NUMBER_OF_PROCESSORS|CLASSPATH|CI|\\w+_PROXY|NO_COLOR"
              + "|PG(HOST|PORT|USER|DATABASE|PASS|SERVICE|SSL|SYSCONF)\\w*|WORKSPACE(_TMP)?"
              + "|(BUILD|JOB|NODE|EXECUTOR|STAGE|BRANCH|INVOCATION)_(ID|NUMBER|NAME|TAG|LABELS)"
              + "|BUILD_(BUILD|SOURCE|REPOSITORY|DISPLAY)\\w+|Image(OS|Version)|JOURNAL_STREAM"
              + "|(LC|LD|LS|DYLD|XDG|SSH|DBUS|TERM|PROCESSOR|JAVA|JDK|MAVEN|M2|GRADLE|GIT|SPARK|HADOOP"
              + "|KUBERNETES|DOCKER|CI|GITHUB|RUNNER|ACTIONS|GITLAB|JENKINS|HUDSON|CIRCLE|TRAVIS"
              + "|BUILDKITE|TEAMCITY|BITBUCKET|CODEBUILD|SYSTEMD|VCAP|NOMAD|LOGGING)_.*"
              + "|AGENT_(ID|NAME|OS\\w*|VERSION|MACHINENAME|JOB\\w+|\\w+DIRECTORY)|(DEBUG|TRACE)(_.*)?"
              + "|SYSTEM_(TEAM|JOB|STAGE|PHASE|COLLECTION|DEFINITION|PULLREQUEST)\\w*|AWS_EXECUTION_ENV");

  static boolean describesTheMachine(String name) {
    return OF_THE_MACHINE.matcher(name).matches();
  }

  /** Returns these with the values that this JVM has. */
  VariableReads here(ModuleLayout layout) {
    var values = new TreeMap<>(LogicDigest.comparable(System.getenv(), layout));
    values.keySet().removeIf(counted().negate());
    values.replaceAll((name, value) -> Sha256.of(value));
    return new VariableReads(asked, own, settings, all, values);
  }

  /** Tells by its name whether a variable may have had a part in an answer. */
  Predicate<String> counted() {
    List<String> starts =
        settings.stream()
            .flatMap(name -> Stream.of(name, name.replace("-", "")))
            .map(VariableReads::asAStart)
            .toList();
    return name ->
        describesTheMachine(name)
            ? own.contains(name)
            : all || asked.contains(name) || starts.stream().anyMatch(asAStart(name)::startsWith);
  }

  private static String asAStart(String name) {
    return name.toUpperCase(Locale.ROOT).replace("]", "").replaceAll("[.\\[-]", "_") + "_";
  }

  /** Returns the names of those for which this JVM has something else. */
  List<String> differing(ModuleLayout layout) {
    Map<String, String> here = here(layout).digests;
    return Stream.concat(here.keySet().stream(), digests.keySet().stream())
        .filter(name -> !Objects.equals(here.get(name), digests.get(name)))
        .distinct()
        .toList();
  }
}
