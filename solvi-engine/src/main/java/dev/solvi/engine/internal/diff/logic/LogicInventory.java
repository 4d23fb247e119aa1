package dev.solvi.engine.internal.diff.logic;

import dev.solvi.engine.internal.edits.Secrets;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.InventoryRequest;
import dev.solvi.engine.internal.protocol.InventoryRequest.Inventory;
import dev.solvi.engine.internal.protocol.SourceSpec;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.BiConsumer;

/**
 * Lists what a copy of a module needs beside its class path to have the same {@link LogicDigest}.
 * What it calls a credential is no part of that digest.
 */
public final class LogicInventory {
  private LogicInventory() {}

  /** Takes a text that names all of the module's subjects, and their factories. */
  public static Inventory of(ModuleLayout layout, InventoryRequest request, String subjects)
      throws IOException {
    var digest = new LogicDigest(layout, request.diff());
    List<LogicFiles> code = digest.ownFiles(subjects);
    code.addAll(digest.builtLibraries());
    Map<String, String> variables = LogicDigest.namedVariables(code);
    var credentials = new TreeSet<String>();
    BiConsumer<String, String> sort =
        (name, value) -> {
          if (LogicDigest.isACredential(name, value) || isASecretUrl(value)) {
            credentials.add(name);
          }
        };
    variables.forEach(sort);
    request.settings().forEach(setting -> sort.accept(setting.name(), setting.value()));
    OutsideFiles outside = digest.outsideFiles(code, digest.variables(code));
    return new Inventory(
        outside.toCopy(),
        outside.folders(),
        variables.keySet(),
        credentials,
        Runtime.version().feature());
  }

  private static boolean isASecretUrl(String value) {
    return SourceSpec.isUrl(value) && !value.startsWith("file:") && Secrets.mayBeIn(value);
  }
}
