package io.staffa.arrow;

import io.staffa.arrow.internal.ArrowTypes;
import io.staffa.arrow.internal.StaffaTypes;
import io.staffa.format.Schema;
import org.apache.arrow.vector.dictionary.DictionaryProvider;

/** Converts schemas. A Staffa schema comes back from Arrow as it was. */
public final class ArrowSchemas {
    private ArrowSchemas() {}

    /** Returns the Arrow schema of the vectors that {@link ArrowBatches} makes. */
    public static org.apache.arrow.vector.types.pojo.Schema toArrow(Schema schema) {
        return new org.apache.arrow.vector.types.pojo.Schema(ArrowTypes.fields(schema));
    }

    /** Converts a schema that has no dictionary-encoded field. */
    public static Schema fromArrow(org.apache.arrow.vector.types.pojo.Schema schema) {
        return fromArrow(schema, new DictionaryProvider.MapDictionaryProvider());
    }

    /**
     * Returns the columns that hold these fields' values without loss. An encoded field has the type of its dictionary,
     * and a field without a name is named by its position, as in {@code column1}.
     *
     * @param dictionaries the fields' dictionaries; an {@code ArrowReader} serves as this
     * @throws io.staffa.format.StaffaException naming the column, if Staffa has no such type
     */
    public static Schema fromArrow(org.apache.arrow.vector.types.pojo.Schema schema, DictionaryProvider dictionaries) {
        return new StaffaTypes(dictionaries).columns(schema.getFields());
    }
}
