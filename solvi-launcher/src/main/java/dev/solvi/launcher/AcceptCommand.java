package dev.solvi.launcher;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.AcceptSettings;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/**
 * Accepts a diff's changes as intended, rewrites the failing cases, or writes the honesty baseline.
 */
final class AcceptCommand {
  private AcceptCommand() {}

  static ModuleResult run(Launch launch) throws IOException {
    if (launch.options().get(Options.ACCEPT).equals("cases")) {
      Request.Test test = TestCommand.prepare(launch, SearchSettings.NONE);
      return ModuleResult.of(
          TestCommand.serve(launch, test, new Request.AcceptCases(test), "accept"));
    }
    if (launch.options().get(Options.ACCEPT).equals(Goal.HONESTY.id())) {
      return HonestyCommand.run(launch, true);
    }
    String reason = launch.options().find(Options.REASON);
    List<String> only = launch.options().get(Options.ONLY);
    // Without a reason the file's entries are renewed. In a reactor, another module may have them.
    boolean renews =
        only.isEmpty()
            && (!launch.reactor().isOnlyModule()
                || Files.exists(launch.module().layout().base().resolve(ModuleLayout.ACCEPT_FILE)));
    // The command that a diff offers has "..." in the reason's place.
    if (reason == null ? !renews : reason.equals("...")) {
      throw launch.failure(
          "say why the changes are intended: %s='...'. To rewrite failing cases instead, use %s=cases",
          Options.REASON, Options.ACCEPT);
    }
    return DiffCommand.run(launch, new AcceptSettings(reason, only));
  }
}
