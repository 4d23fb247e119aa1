package dev.solvi.engine.internal.protocol;

/** Makes a blind review of a diff, or reads its verdicts. */
public record Review(Request.Diff diff) implements Request.Goal {}
