package io.staffa.convert.internal.printing;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints rows in one format. */
public interface RowPrinter {
    /** Prints a row, or holds it back for a while. The list is not kept. */
    void print(List<@Nullable Object> values) throws IOException;

    /** Prints what is held back, and whatever ends the output. It is not called after a failure. */
    void finish() throws IOException;
}
