package io.staffa.arrow;

import io.staffa.arrow.internal.ArrowTypes;
import io.staffa.arrow.internal.BufferEncoder;
import io.staffa.arrow.internal.Decoders;
import io.staffa.arrow.internal.StaffaTypes;
import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.StaffaException;
import java.util.Objects;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;

/** Copies rows between batches and Arrow vectors. A copy shares no memory with its source. */
public final class ArrowBatches {
    private ArrowBatches() {}

    /** Returns the rows as new vectors, which the caller closes. */
    public static VectorSchemaRoot toArrow(Batch batch, BufferAllocator allocator) {
        VectorSchemaRoot root = VectorSchemaRoot.create(ArrowSchemas.toArrow(batch.schema()), allocator);
        try {
            load(batch, root);
            return root;
        } catch (RuntimeException | Error e) {
            root.close();
            throw e;
        }
    }

    /** Replaces the rows of a root, whose schema must be what {@link ArrowSchemas#toArrow} gives for the batch's. */
    public static void load(Batch batch, VectorSchemaRoot root) {
        if (!root.getSchema().getFields().equals(ArrowTypes.fields(batch.schema()))) {
            throw new StaffaException("The Arrow vectors do not have the batch's schema (" + batch.schema() + ")");
        }
        BufferEncoder.load(batch, root);
    }

    /** Returns the rows of vectors that are not dictionary-encoded. */
    public static Batch fromArrow(VectorSchemaRoot root) {
        return fromArrow(root, new DictionaryProvider.MapDictionaryProvider());
    }

    /**
     * Returns the rows, in the schema that {@link ArrowSchemas#fromArrow} gives. A writer checks what Arrow leaves
     * unchecked: NOT NULL, UTF-8, and that a map's keys are distinct.
     *
     * @throws StaffaException naming the column, if Staffa cannot hold a type or a value
     */
    public static Batch fromArrow(VectorSchemaRoot root, DictionaryProvider dictionaries) {
        Batch batch = new Batch(ArrowSchemas.fromArrow(root.getSchema(), dictionaries));
        for (int column = 0; column < batch.schema().size(); column++) {
            try {
                appendRange(root.getVector(column), dictionaries, 0, root.getRowCount(), batch.column(column));
            } catch (StaffaException e) {
                throw new StaffaException(
                        "Column \"" + batch.schema().field(column).name() + "\": " + e.getMessage(), e);
            }
        }
        return batch;
    }

    /**
     * Adds {@code count} rows of one Arrow vector, starting at {@code from}, to a vector of the type that
     * {@link ArrowSchemas#fromArrow} gives it.
     *
     * @throws StaffaException if the type cannot hold a value; the target is then as it was
     */
    public static void appendRange(
            FieldVector source, DictionaryProvider dictionaries, int from, int count, ColumnVector target) {
        Objects.checkFromIndexSize(from, count, source.getValueCount());
        DataType type = new StaffaTypes(dictionaries).of(source.getField());
        if (!type.equals(target.type())) {
            throw new StaffaException("The Arrow vector holds " + type + ", not " + target.type());
        }
        int size = target.size();
        try {
            new Decoders(dictionaries).of(source, target).append(from, count);
        } catch (StaffaException e) {
            target.truncate(size);
            throw e;
        }
    }
}
