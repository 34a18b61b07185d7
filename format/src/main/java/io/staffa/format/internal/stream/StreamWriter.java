package io.staffa.format.internal.stream;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.Checksums;
import io.staffa.format.internal.io.Place;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes one vector as pages. Page layout: {@code u8 compression}, the body, a checksum. The body is segments,
 * each after its {@code varint} length. Compression 0 is none; with 1 (zstd) and 2 (zstd with the model's
 * dictionary), the body's {@code varint} length and one zstd frame stand in its place.
 */
public final class StreamWriter {
    static final int UNCOMPRESSED = 0;
    static final int ZSTD = 1;
    static final int ZSTD_WITH_DICTIONARY = 2;

    /** Zones share a page up to this size. A fetch pays for every byte of the page, once per column. */
    private static final int SHARED_PAGE_BYTES = 2048;
    /** A zone of byte strings is halved until its parts are expected to be this size. */
    private static final int SPLIT_PAGE_BYTES = 4096;

    private static final int MOST_TEXT_PER_PAGE = 32 << 10;
    private static final int ZSTD_LEVEL = 3;

    /** Small pages lose matches that a large one would have, and a deeper search finds others. */
    private static final int TEXT_ZSTD_LEVEL = 5;

    private static final int MOST_RESERVED_BYTES = 1 << 27;

    /** Leaves room for lengths, checksums and statistics. */
    private static final double RESERVE_SLACK = 1.03;

    private static final int PAGES_BETWEEN_TRIALS = 16;
    private static final int SMALLEST_WORTH_COMPRESSING = 128;

    private final ColumnVector values;
    private final Recipe recipe;
    private final ByteWriter out;
    private final int origin;
    private final SegmentWriter segments;
    private final ByteWriter segment = new ByteWriter();
    private final ByteWriter body = new ByteWriter();
    private final IntStream.Builder firsts = IntStream.builder().add(0).add(0);
    private @Nullable ZstdCompressCtx compressor;
    private int valuesWritten;
    private int pageFirstValue;
    private int pagesBetweenTrials;
    private int pagesUntilTrial;

    private StreamWriter(ColumnVector values, Recipe recipe, SegmentWriter segments, ByteWriter out) {
        this.values = values;
        this.recipe = recipe;
        this.out = out;
        this.origin = out.size();
        this.segments = segments;
    }

    /** Appends a vector's pages to {@code out}, choosing for byte strings among the recipes that need no model. */
    public static PageDirectory write(ColumnVector values, ByteWriter out) {
        return write(
                values, values instanceof BytesVector text ? new TextTrial(text).bestUntrained() : Recipe.PLAIN, out);
    }

    /** Appends a vector's pages to {@code out}. The directory's offset is their position there. */
    public static PageDirectory write(ColumnVector values, Recipe recipe, ByteWriter out) {
        return new StreamWriter(values, recipe, new SegmentWriter(values.type(), recipe), out).writeAll();
    }

    private PageDirectory writeAll() {
        if (values instanceof BytesVector text) {
            // Growing to a large chunk's size would copy it several times, and need room for two.
            out.reserve((int)
                    Math.min(MOST_RESERVED_BYTES, text.totalLength(0, text.size()) * recipe.ratio() * RESERVE_SLACK));
        }
        try {
            for (int from = 0; from < values.size(); from += ZONE_ROWS) {
                writeSpan(from, ZONE_ROWS);
            }
            endPage();
        } finally {
            if (compressor != null) {
                compressor.close();
            }
        }
        return new PageDirectory(origin, firsts.build().toArray(), Place.of("page"));
    }

    private void writeSpan(int from, int span) {
        int count = Math.min(span, values.size() - from);
        if (count > 1 && values instanceof BytesVector text && isTooLarge(text.totalLength(from, count))) {
            writeSpan(from, span / 2);
            if (count > span / 2) {
                writeSpan(from + span / 2, span / 2);
            }
            return;
        }
        segment.truncate(0);
        segments.write(values, from, count, segment);
        if (span < ZONE_ROWS || body.size() + segment.size() > SHARED_PAGE_BYTES) {
            endPage();
        }
        body.writeSized(segment);
        valuesWritten += count;
        if (span < ZONE_ROWS) {
            endPage();
        }
    }

    private boolean isTooLarge(long textBytes) {
        return textBytes * recipe.ratio() > SPLIT_PAGE_BYTES || (recipe.zstd() && textBytes > MOST_TEXT_PER_PAGE);
    }

    private void endPage() {
        if (body.size() == 0) {
            return;
        }
        int start = out.size();
        if (!(isWorthATrial() && writeCompressed())) {
            out.truncate(start);
            out.writeByte(UNCOMPRESSED);
            out.writeBytes(body);
        }
        Checksums.seal(out, start);
        pageFirstValue = valuesWritten;
        firsts.add(valuesWritten).add(out.size() - origin);
        body.truncate(0);
    }

    private boolean isWorthATrial() {
        return body.size() >= SMALLEST_WORTH_COMPRESSING
                && (values instanceof BytesVector ? recipe.zstd() : --pagesUntilTrial < 0);
    }

    /** Returns whether compression paid. */
    private boolean writeCompressed() {
        byte[] dictionary = recipe.model().zstdDictionary();
        if (compressor == null) {
            compressor = new ZstdCompressCtx()
                    .setLevel(values instanceof BytesVector ? TEXT_ZSTD_LEVEL : ZSTD_LEVEL)
                    .setContentSize(false)
                    .setDictID(false);
            if (dictionary != null) {
                compressor.loadDict(dictionary);
            }
        }
        out.writeByte(dictionary == null ? ZSTD : ZSTD_WITH_DICTIONARY);
        out.writeVarint(body.size());
        int room = Math.toIntExact(Zstd.compressBound(body.size()));
        int at = out.allocate(room);
        int size = compressor.compressByteArray(out.array(), at, room, body.array(), 0, body.size());
        out.truncate(at + size);
        boolean pays = body.size() - size >= leastSaving();
        pagesBetweenTrials = pays ? 0 : Math.max(PAGES_BETWEEN_TRIALS, 2 * pagesBetweenTrials);
        pagesUntilTrial = pagesBetweenTrials;
        return pays;
    }

    /** zstd makes numbers many times slower to decode, so it must save a quarter and a bit each, or nearly all. */
    private int leastSaving() {
        if (values instanceof BytesVector) {
            return body.size() / 16;
        }
        int bitPerValue = (valuesWritten - pageFirstValue) / Byte.SIZE;
        return Math.min(body.size() * 3 / 4, Math.max(body.size() / 4, bitPerValue));
    }
}
