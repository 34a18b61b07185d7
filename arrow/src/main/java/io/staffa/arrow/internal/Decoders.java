package io.staffa.arrow.internal;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.GeometryVector;
import io.staffa.format.ListVector;
import io.staffa.format.StructVector;
import io.staffa.format.TypeKind;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.ExtensionTypeVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.complex.RunEndEncodedVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;

/** Builds the decoder of any vector: NULLs, encodings and nesting here, and flat values by their own classes. */
public final class Decoders {
    private final DictionaryProvider dictionaries;

    public Decoders(DictionaryProvider dictionaries) {
        this.dictionaries = dictionaries;
    }

    public Decoder of(FieldVector in, ColumnVector out) {
        if (in instanceof ExtensionTypeVector<?> extension) {
            return of(extension.getUnderlyingVector(), out);
        }
        if (in instanceof RunEndEncodedVector runs) {
            Decoder values = of(runs.getValuesVector(), out);
            BaseIntVector ends = (BaseIntVector) runs.getRunEndsVector();
            return Decoder.eachRow(row -> values.append(runOf(ends, row), 1));
        }
        // What lies under a NULL is undefined, in children too, so only runs of present rows are decoded.
        Decoder present = present(in, out);
        return (from, count) -> {
            int start = from;
            for (int row = from; row < from + count; row++) {
                if (in.isNull(row)) {
                    if (row > start) {
                        present.append(start, row - start);
                    }
                    out.appendNull();
                    start = row + 1;
                }
            }
            if (start < from + count) {
                present.append(start, from + count - start);
            }
        };
    }

    /** Returns the first run that ends after a row. */
    private static int runOf(BaseIntVector ends, int row) {
        int low = 0;
        for (int high = ends.getValueCount(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (ends.getValueAsLong(middle) > row) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return Objects.checkIndex(low, ends.getValueCount());
    }

    private Decoder present(FieldVector in, ColumnVector out) {
        DictionaryEncoding encoding = in.getField().getDictionary();
        if (encoding != null) {
            FieldVector dictionary = StaffaTypes.values(encoding, dictionaries);
            Decoder values = of(dictionary, out);
            BaseIntVector ids = (BaseIntVector) in;
            int size = dictionary.getValueCount();
            return Decoder.eachRow(row -> values.append((int) Objects.checkIndex(ids.getValueAsLong(row), size), 1));
        }
        if (out instanceof GeometryVector shapes) {
            return BytesDecoders.shapes(in, shapes);
        }
        if (out instanceof StructVector struct) {
            return struct(in.getChildrenFromFields(), struct);
        }
        if (out instanceof ListVector list) {
            return list(in, list);
        }
        return out.type().kind() == TypeKind.STRING || out.type().kind() == TypeKind.BINARY
                ? BytesDecoders.of(in, (BytesVector) out)
                : NumberDecoders.of(in, out);
    }

    private Decoder struct(List<FieldVector> children, StructVector out) {
        List<Decoder> fields = IntStream.range(0, children.size())
                .mapToObj(i -> of(children.get(i), out.fields().get(i)))
                .toList();
        return (from, count) -> {
            for (Decoder field : fields) {
                field.append(from, count);
            }
            out.grow(count);
        };
    }

    private Decoder list(FieldVector in, ListVector out) {
        Decoder elements = of(in.getChildrenFromFields().get(0), out.elements());
        Spans spans = Spans.of(in);
        return (from, count) -> {
            int next = out.elements().size();
            int shift = out.grow(count) - from;
            // Lists that follow each other are copied in one call.
            long runStart = 0;
            long runEnd = 0;
            for (int row = from; row < from + count; row++) {
                long start = spans.start(row);
                int length = spans.length(row);
                if (start != runEnd) {
                    elements.append(Math.toIntExact(runStart), (int) (Math.toIntExact(runEnd) - runStart));
                    runStart = start;
                }
                runEnd = start + length;
                out.starts()[row + shift] = next;
                out.lengths()[row + shift] = length;
                next += length;
            }
            elements.append(Math.toIntExact(runStart), (int) (Math.toIntExact(runEnd) - runStart));
        };
    }
}
