package io.staffa.format.internal.filter;

import java.util.List;

/** The two settled conditions. */
public final class Conditions {
    public static final Condition TRUE = new Condition.All(-1, List.of());
    public static final Condition FALSE = new Condition.Any(-1, List.of());

    private Conditions() {}
}
