package io.staffa.spec;

/** A value of a GEOMETRY column. */
public record Shape(byte[] wkb) {}
