package io.staffa.format.internal.encoding;

import static java.util.Objects.requireNonNull;

import io.staffa.format.TypeKind;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.encoding.coded.BinEncoder;
import io.staffa.format.internal.encoding.coded.Coding;
import org.jspecify.annotations.Nullable;

/**
 * Picks the cheapest encoding for each zone of a stream. Sample zones try every encoding; the zones between them
 * try only those that the last sample used, and plain packing, unless that does much worse than the sample did.
 */
public final class LongEncoder {
    private static final int SAMPLE_INTERVAL = 32;
    private static final int MAX_DEPTH = 3;
    private static final int FEWEST_WORTH_A_SEARCH = 4;
    private static final int SIMPLE = bit(Encodings.PACKED) | bit(Encodings.PATCHED);
    private static final int DIVIDED = bit(Encodings.DIVISOR);
    private static final int SCALED = bit(Encodings.ALP);
    private static final int CODED = bit(Encodings.CODED);
    private static final int ANY = -1;

    private final TypeKind kind;
    private final @Nullable BinEncoder coder;
    private int depth;
    private int floatsDepth;
    private int enclosing;
    private int zonesSinceSample = SAMPLE_INTERVAL;
    /** The encodings that may be tried, and those in the best proposals so far, as bits by id. Nested ones have the upper half. */
    private long candidates = ANY;

    private long used;
    private long usedBySample;
    private int sampledCost;

    /** Creates an encoder for a stream of one kind's values; ids and counts are BIGINT. */
    public LongEncoder(TypeKind kind) {
        this(kind, null);
    }

    /** Creates an encoder that may also code the values. */
    public LongEncoder(TypeKind kind, @Nullable Coding coding) {
        this.kind = kind;
        this.coder = coding == null ? null : new BinEncoder(coding);
    }

    /** Returns an encoder that only packs, for values that are read back once. */
    public static LongEncoder packingOnly() {
        LongEncoder encoder = new LongEncoder(TypeKind.BIGINT);
        encoder.depth = MAX_DEPTH;
        return encoder;
    }

    /** Writes a short sequence of integers that stands alone. */
    public static void write(long[] values, int from, int count, ByteWriter out) {
        new LongEncoder(TypeKind.BIGINT).next(values, from, count).writeTo(out);
    }

    /** Returns what the values being proposed for are; most nested sequences are plain integers. */
    public TypeKind kind() {
        return depth <= 1 ? kind : depth == floatsDepth ? TypeKind.FLOAT : TypeKind.BIGINT;
    }

    /** Returns the stream's coder, if it was fitted to sequences like the one being proposed for. */
    public @Nullable BinEncoder coder() {
        return (enclosing & ~DIVIDED & ~CODED) == (codedExponent() < 0 ? 0 : SCALED) ? coder : null;
    }

    /** Returns the power of ten that the coder expects floats to be scaled by, or -1. */
    public int codedExponent() {
        return coder == null ? -1 : coder.exponent();
    }

    /** Encodes the stream's next zone. The values must not change until the proposal is written. */
    public Proposal next(long[] values, int from, int count) {
        Longs zone = Longs.of(values, from, count);
        if (zone.min() == zone.max()) {
            return best(zone, ANY);
        }
        if (++zonesSinceSample < SAMPLE_INTERVAL) {
            candidates = usedBySample | CODED | (long) CODED << Integer.SIZE;
            Proposal repeat = best(zone, ANY);
            candidates = ANY;
            if (repeat.cost() <= sampledCost + sampledCost / 4 + 16) {
                return repeat;
            }
        }
        used = 0;
        Proposal best = best(zone, ANY);
        usedBySample = used;
        zonesSinceSample = 0;
        sampledCost = best.cost();
        return best;
    }

    /** Encodes a nested sequence in any way that does not already enclose it. */
    public Proposal nested(long[] values, int count) {
        return best(Longs.of(values, 0, count), ~enclosing | SIMPLE);
    }

    /** Encodes the codes of floats as a nested sequence. */
    public Proposal nestedFloats(long[] codes) {
        floatsDepth = depth + 1;
        Proposal proposal = nested(codes, codes.length);
        floatsDepth = 0;
        return proposal;
    }

    /** Encodes a nested sequence that has no pattern to find, such as run lengths. */
    public Proposal nestedSimple(long[] values, int count) {
        return best(Longs.of(values, 0, count), SIMPLE);
    }

    private Proposal best(Longs values, int allowed) {
        long usedOutside = used;
        long usedInside = 0;
        int half = depth == 0 ? 0 : Integer.SIZE;
        boolean constant = values.min() == values.max();
        int bestId = Encodings.FOR_LONGS.indexOf(constant ? Encodings.CONSTANT : Encodings.PACKED);
        Proposal best = requireNonNull(propose(bestId, values));
        if (!constant && depth < MAX_DEPTH && values.count() >= FEWEST_WORTH_A_SEARCH) {
            // Packed values are filtered and picked without decoding, which is worth a sixth of their size.
            // A stream only has a coder where size matters more.
            int toBeat = depth == 0 && coder == null ? best.cost() - best.cost() / 6 : best.cost();
            for (int id = bestId + 1; id < Encodings.FOR_LONGS.size(); id++) {
                used = 0;
                Proposal other = (((allowed & (candidates >>> half)) >>> id) & 1) == 0 ? null : propose(id, values);
                if (other != null && other.cost() < toBeat) {
                    toBeat = other.cost();
                    best = other;
                    bestId = id;
                    usedInside = used;
                }
            }
        }
        used = usedOutside | usedInside | (1L << (half + bestId));
        return tagged(bestId, best);
    }

    private @Nullable Proposal propose(int id, Longs values) {
        int outer = enclosing;
        enclosing |= 1 << id;
        depth++;
        Proposal proposal = Encodings.FOR_LONGS.get(id).propose(values, this);
        depth--;
        enclosing = outer;
        return proposal;
    }

    private static Proposal tagged(int id, Proposal proposal) {
        return new Proposal(1 + proposal.size(), proposal.penalty(), out -> {
            out.writeByte(id);
            proposal.writeTo(out);
        });
    }

    private static int bit(LongEncoding encoding) {
        return 1 << Encodings.FOR_LONGS.indexOf(encoding);
    }
}
