package io.staffa.spark.internal.types;

import io.staffa.format.ColumnVector;
import io.staffa.format.GeometryVector;
import io.staffa.format.ListVector;
import io.staffa.format.StructVector;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.jspecify.annotations.Nullable;

/** Structs, arrays and maps, and geometries as WKB. */
final class NestedView extends VectorView {
    private final ColumnVector vector;
    private final List<org.apache.spark.sql.vectorized.ColumnVector> children = new ArrayList<>();

    NestedView(ColumnVector vector, DataType type) {
        super(vector, type);
        this.vector = vector;
        if (type instanceof StructType struct) {
            for (ColumnVector field : ((StructVector) vector).fields()) {
                children.add(of(field, struct.fields()[children.size()].dataType()));
            }
        } else if (type instanceof ArrayType array) {
            children.add(of(lists().elements(), array.elementType()));
        } else if (type instanceof MapType map) {
            List<ColumnVector> entries = ((StructVector) lists().elements()).fields();
            children.add(of(entries.get(0), map.keyType()));
            children.add(of(entries.get(1), map.valueType()));
        }
    }

    @Override
    public org.apache.spark.sql.vectorized.ColumnVector getChild(int position) {
        return children.get(position);
    }

    @Override
    public @Nullable ColumnarArray getArray(int row) {
        return isNullAt(row) ? null : new ColumnarArray(getChild(0), lists().starts()[row], lists().lengths()[row]);
    }

    @Override
    public @Nullable ColumnarMap getMap(int row) {
        return isNullAt(row)
                ? null
                : new ColumnarMap(getChild(0), getChild(1), lists().starts()[row], lists().lengths()[row]);
    }

    @Override
    public byte @Nullable [] getBinary(int row) {
        return isNullAt(row) ? null : ((GeometryVector) vector).wkbAt(row);
    }

    private ListVector lists() {
        return (ListVector) vector;
    }
}
