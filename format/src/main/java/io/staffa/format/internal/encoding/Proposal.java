package io.staffa.format.internal.encoding;

import io.staffa.format.internal.bytes.ByteWriter;
import java.util.function.Consumer;

/**
 * One way to encode some values, sized but not yet written.
 *
 * @param size the bytes that {@code body} writes
 * @param penalty what slower decoding is worth, in bytes
 */
public record Proposal(int size, int penalty, Consumer<ByteWriter> body) {
    public int cost() {
        return size + penalty;
    }

    public void writeTo(ByteWriter out) {
        body.accept(out);
    }
}
