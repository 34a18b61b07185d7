package io.staffa.format.internal.filter;

/** How many of a unit's rows match. */
public enum Verdict {
    NONE,
    SOME,
    ALL
}
