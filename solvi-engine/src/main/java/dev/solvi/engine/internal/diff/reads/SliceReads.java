package dev.solvi.engine.internal.diff.reads;

import java.util.List;

/**
 * What a slice's code has asked of its machine, with digests of what it got. A name may have been
 * computed from production data.
 *
 * @param base the module's folder there
 */
public record SliceReads(VariableReads variables, String base, List<FileRead> files) {}
