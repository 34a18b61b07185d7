package io.staffa.benchmarks.limits;

import io.staffa.benchmarks.data.LineItems;
import io.trino.tpch.Distributions;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.TextPool;
import java.util.function.Consumer;

/** TPC-H lineitem in key order, a small part at a time, so that any scale fits any heap. */
final class LineItemParts {
    private static final int PARTS_PER_SCALE = 50;
    /** Comments are cut from this much text, as the generator's own 300 MiB would be most of the heap. */
    private static final int TEXT_BYTES = 8 << 20;

    private static final TextPool TEXT = new TextPool(TEXT_BYTES, Distributions.getDefaultDistributions());

    private LineItemParts() {}

    static void forEach(double scale, Consumer<LineItems> target) {
        int parts = (int) Math.ceil(scale * PARTS_PER_SCALE);
        for (int part = 1; part <= parts; part++) {
            target.accept(new LineItems(
                    scale / parts,
                    new LineItemGenerator(scale, part, parts, Distributions.getDefaultDistributions(), TEXT)));
        }
    }
}
