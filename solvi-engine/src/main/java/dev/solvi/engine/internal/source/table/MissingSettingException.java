package dev.solvi.engine.internal.source.table;

import dev.solvi.engine.internal.source.RowException;

/** A row that cannot be read without a setting. The message ends with the advice to set it. */
public final class MissingSettingException extends RowException {
  public MissingSettingException(long line, long lastLine, String reason, String detail) {
    super(line, lastLine, reason, detail);
  }
}
