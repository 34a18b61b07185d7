package io.staffa.spark.internal.shapes;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import io.staffa.spark.internal.types.SparkTypes;
import io.staffa.spark.internal.types.StaffaTypes;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A DataFrame's column of WKB.
 *
 * @param field its name, and the GEOMETRY type that it stands for
 */
public record ShapeColumn(Column values, Field field) {
    public static ShapeColumn of(Dataset<Row> frame, String name) {
        Column values = frame.col(name);
        StructField column = frame.select(values).schema().apply(0);
        if (!(column.dataType() instanceof BinaryType)) {
            throw new StaffaException("Column \"" + name + "\" is "
                    + column.dataType().sql() + ", not a geometry. Give WKB, or make points with StaffaSpatial.point");
        }
        DataType stored = StaffaTypes.schemaOf(new StructType().add(column), null)
                .field(0)
                .type();
        return new ShapeColumn(
                values, Field.of(column.name(), stored.kind() == TypeKind.GEOMETRY ? stored : DataType.GEOMETRY));
    }

    /** Returns the metadata by which a write stores WKB as a GEOMETRY type. */
    public static Metadata metadataOf(DataType type) {
        return new MetadataBuilder()
                .putString(SparkTypes.STORED_TYPE, type.toString())
                .build();
    }

    /** Returns its position among a DataFrame's own columns, or -1 if it is a struct's field. */
    public int positionIn(Dataset<Row> frame) {
        Attribute own =
                frame.select(values).queryExecution().analyzed().output().head();
        return CollectionConverters.asJava(frame.queryExecution().analyzed().output()).stream()
                .map(Attribute::exprId)
                .toList()
                .indexOf(own.exprId());
    }
}
