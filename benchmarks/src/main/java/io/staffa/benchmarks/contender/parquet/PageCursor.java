package io.staffa.benchmarks.contender.parquet;

import java.io.IOException;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** Straight on the pages' value decoders; string codes are computed once per dictionary entry. */
final class PageCursor implements ColumnCursor {
    private final ColumnDescriptor column;
    private final PageReader pages;
    private final @Nullable Dictionary dictionary;
    private long @Nullable [] dictionaryCodes;

    @SuppressWarnings("NullAway.Init") // Every seek and read loads a page first.
    private ValuesReader values;

    private boolean pageUsesDictionary;
    private long position;
    private long pageEnd;

    PageCursor(ColumnDescriptor column, PageReader pages) throws IOException {
        this.column = column;
        this.pages = pages;
        DictionaryPage page = pages.readDictionaryPage();
        dictionary = page == null ? null : page.getEncoding().initDictionary(column, page);
    }

    @Override
    public void seek(long row) throws IOException {
        while (row >= pageEnd) {
            nextPage();
        }
        values.skip((int) (row - position));
        position = row;
    }

    @Override
    public void read(long[] out, int count, ToLongFunction<Binary> code) throws IOException {
        for (int from = 0; from < count; ) {
            if (position == pageEnd) {
                nextPage();
            }
            int to = (int) Math.min(count, from + pageEnd - position);
            switch (column.getPrimitiveType().getPrimitiveTypeName()) {
                case INT64 -> readLongs(out, from, to);
                case INT32 -> readInts(out, from, to);
                case DOUBLE -> readDoubleBits(out, from, to);
                default -> readStrings(out, from, to, code);
            }
            position += to - from;
            from = to;
        }
    }

    private void readLongs(long[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = values.readLong();
        }
    }

    private void readInts(long[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = values.readInteger();
        }
    }

    private void readDoubleBits(long[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = Double.doubleToRawLongBits(values.readDouble());
        }
    }

    private void readStrings(long[] out, int from, int to, ToLongFunction<Binary> code) {
        if (!pageUsesDictionary) {
            for (int i = from; i < to; i++) {
                out[i] = code.applyAsLong(values.readBytes());
            }
            return;
        }
        if (dictionaryCodes == null) {
            Dictionary entries = Objects.requireNonNull(dictionary);
            dictionaryCodes = IntStream.rangeClosed(0, entries.getMaxId())
                    .mapToLong(id -> code.applyAsLong(entries.decodeToBinary(id)))
                    .toArray();
        }
        for (int i = from; i < to; i++) {
            out[i] = dictionaryCodes[values.readValueDictionaryId()];
        }
    }

    private void nextPage() throws IOException {
        DataPage page = pages.readPage();
        Encoding encoding =
                page instanceof DataPageV1 v1 ? v1.getValueEncoding() : ((DataPageV2) page).getDataEncoding();
        BytesInput bytes = page instanceof DataPageV1 v1 ? v1.getBytes() : ((DataPageV2) page).getData();
        pageUsesDictionary = encoding.usesDictionary();
        values = pageUsesDictionary
                ? encoding.getDictionaryBasedValuesReader(column, ValuesType.VALUES, dictionary)
                : encoding.getValuesReader(column, ValuesType.VALUES);
        values.initFromPage(page.getValueCount(), bytes.toInputStream());
        position = page.getFirstRowIndex().orElse(pageEnd);
        pageEnd = position + page.getValueCount();
    }
}
