package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.protocol.AcceptSettings;
import dev.solvi.engine.internal.protocol.DiffLimits;
import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.ImpactSettings;
import dev.solvi.engine.internal.protocol.LogicSources;
import dev.solvi.engine.internal.protocol.RefactoringSettings;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.protocol.SubjectSelection;
import dev.solvi.engine.internal.subject.SubjectProviders;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Makes requests from settings written as on a command line, such as {@code shard=1/2}. */
public final class DiffRequests {
  private final Path module;
  private final Map<String, String> settings = new HashMap<>();

  public DiffRequests(Path module, String... settings) {
    this.module = module;
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      this.settings.put(parts[0], parts[1]);
    }
  }

  public Request.Diff diff(String baseline) {
    return new Request.Diff(
        target(),
        feed(baseline),
        selection(),
        new DiffLimits(
            number("maxChanged", 0),
            number("maxErrors", 0),
            (long) number("minCount", 1),
            !"false".equals(settings.get("checkChain")),
            number("confidenceTolerance", 0.01),
            list("ignore")),
        new RefactoringSettings(list("renamed"), list("defaults")),
        earlier(),
        list("showValues"),
        (int) number("threads", 2),
        !settings.containsKey("reactor"),
        new LogicSources(
            list("libraries").stream()
                .map(
                    file ->
                        new LogicSources.Dependency(
                            module.resolve(file), file.startsWith("released")))
                .toList(),
            settings.entrySet().stream()
                .filter(each -> each.getKey().startsWith("-D"))
                .map(each -> new Request.Property(each.getKey().substring(2), each.getValue()))
                .toList()),
        settings.containsKey("reason") || settings.containsKey("accept")
            ? new AcceptSettings(settings.get("reason"), list("only"))
            : null,
        new ImpactSettings(
            list("by"),
            list("sum"),
            settings.get("favourable"),
            settings.get("truth"),
            list("limits")));
  }

  public Request.Recording recording(String inputs, String store) {
    return new Request.Recording(
        target(),
        feed(inputs),
        module.resolve(store).toString(),
        settings.containsKey("append"),
        list("showValues"),
        2,
        true);
  }

  /** A library is given as a file such as {@code rates-1.0.jar}. */
  private EarlierBuildFiles earlier() {
    return new EarlierBuildFiles(
        list("against").stream().map(module::resolve).toList(),
        list("earlierLibraries").stream()
            .map(
                jar ->
                    new EarlierBuildFiles.Jar(
                        jar.replaceFirst("-.*", ""),
                        jar.replaceAll(".*-|\\.jar", ""),
                        module.resolve(jar)))
            .toList(),
        list("sources").stream().map(module::resolve).toList(),
        EarlierBuildFiles.NONE.label());
  }

  private SubjectSelection target() {
    SubjectName subject =
        SubjectProviders.kinds().stream()
            .filter(kind -> settings.containsKey(kind.key()))
            .map(kind -> new SubjectName(kind, settings.getOrDefault(kind.key(), "")))
            .findFirst()
            .orElse(null);
    return new SubjectSelection(
        subject,
        null,
        null,
        settings.get("name"),
        list("cases").stream().map(module::resolve).toList());
  }

  private SourceSpec feed(String file) {
    return new SourceSpec(
        module.resolve(file).toString(),
        settings.get("statePointer"),
        settings.get("answersPointer"),
        settings.get("timePointer"),
        settings.get("decimal"),
        settings.get("dateOrder"),
        settings.get("timeColumn"),
        settings.get("encoding"));
  }

  private DiffSelection selection() {
    String[] shard = settings.getOrDefault("shard", "1/1").split("/", 2);
    return new DiffSelection(
        Stream.of("question answer status safeguard model fingerprint tag since until".split(" "))
            .filter(settings::containsKey)
            .map(name -> new DiffSelection.Condition(name, settings.getOrDefault(name, "")))
            .toList(),
        (long) number("limit", Double.POSITIVE_INFINITY),
        Integer.parseInt(shard[0]),
        Integer.parseInt(shard[1]));
  }

  private double number(String name, double otherwise) {
    String value = settings.get(name);
    return value == null ? otherwise : Double.parseDouble(value);
  }

  private List<String> list(String name) {
    String value = settings.get(name);
    return value == null ? List.of() : List.of(value.split(","));
  }
}
