package dev.solvi.engine.internal.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which of a diff's changes to write down as intended.
 *
 * @param reason null to renew only what the accept file already has a reason for
 * @param only the groups that the reason is for, as the user wrote them; all if empty
 */
public record AcceptSettings(@Nullable String reason, List<String> only) {}
