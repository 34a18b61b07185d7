package io.staffa.format;

import io.staffa.format.internal.Schemas;

/** The sizes past which input is refused with a {@link StaffaException}. Later versions may raise them. */
public final class Limits {
    /**
     * The bytes of one value: 64 MiB. An array, map or struct counts all that it holds, at 8 bytes for each number,
     * and 8 more than its content for each string or list, itself included.
     */
    public static final int MAX_VALUE_BYTES = 64 << 20;

    /** The columns of a schema, where each field, element, key and value inside one counts as another. */
    public static final int MAX_COLUMNS = 100_000;

    /** The columns and struct fields of a table, whose manifest has four columns for each. */
    public static final int MAX_TABLE_COLUMNS = 24_000;

    /** The characters of all a schema's columns' full names, each of which repeats the names of the columns around it. */
    public static final int MAX_NAME_CHARACTERS = 16_000_000;

    /** How deep arrays, maps and structs may lie inside each other. */
    public static final int MAX_NESTING = 100;

    /** The conditions of a filter, where each value of an IN list counts as one. */
    public static final int MAX_FILTER_TERMS = 1_000_000;

    /** How deep AND, OR and NOT may lie inside each other. */
    public static final int MAX_FILTER_DEPTH = 1000;

    private Limits() {}

    /**
     * Checks how many levels a type or a value has, as whatever reads nested input should before it goes deeper.
     *
     * @throws StaffaException if they are over {@link #MAX_NESTING}
     */
    public static void requireNesting(int levels) {
        Schemas.requireDepth(levels);
    }
}
