package io.staffa.format.internal.index;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.io.Extent;
import java.util.function.Function;

/** Writes one index as its entries stream by, in bounded memory. */
public interface IndexBuilder {
    /** Is told beforehand, where it is known, how many entries come, and how many leading columns place them. */
    default void expect(long rows, int axes) {}

    /** Takes the next entries, in the kind's order and then that of their rows. */
    void add(Batch entries);

    /** Writes what is left, and returns where the index's header lies. */
    Extent finish();

    /** Returns a builder that holds all the entries, as one for a blocklet may, and then writes them. */
    static IndexBuilder buffering(Schema schema, Function<Batch, Extent> writer) {
        Batch all = new Batch(schema);
        return new IndexBuilder() {
            @Override
            public void add(Batch entries) {
                all.appendRange(entries, 0, entries.rowCount());
            }

            @Override
            public Extent finish() {
                return writer.apply(all);
            }
        };
    }
}
