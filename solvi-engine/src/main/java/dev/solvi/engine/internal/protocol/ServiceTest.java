package dev.solvi.engine.internal.protocol;

/** Puts the case files that have a {@code url} to the running service. */
public record ServiceTest(Request.Test test) implements Request.Goal {}
