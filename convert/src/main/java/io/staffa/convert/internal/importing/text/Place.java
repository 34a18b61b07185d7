package io.staffa.convert.internal.importing.text;

/** Where a reader is in its input. */
public interface Place {
    /** Returns words such as {@code in.csv, line 3}. */
    String describe();
}
