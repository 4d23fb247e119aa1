package dev.solvi.engine.internal.protocol;

/** A goal that the solver serves. */
public record Solve(Request.Test test) implements Request.Goal {}
