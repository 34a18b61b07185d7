package io.staffa.spark.internal.shapes;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.TypeKind;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.api.java.UDF3;
import org.apache.spark.sql.api.java.UDF4;
import org.apache.spark.sql.api.java.UDF5;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.ScalaUDF;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** Staffa's spatial tests as Spark functions. A Staffa scan knows them by name, and runs them through its indexes. */
public final class ShapeFunctions {
    private static final String IN_BOX = "staffa_in_box";
    private static final String WITHIN_METRES = "staffa_within_metres";

    private ShapeFunctions() {}

    public static Column point(Column longitude, Column latitude) {
        ShapeDecoder shapes = new ShapeDecoder(DataType.GEOMETRY);
        UDF2<@Nullable Double, @Nullable Double, byte @Nullable []> point =
                (x, y) -> x == null || y == null ? null : shapes.pointAsWkb(x, y);
        return functions
                .udf(point, DataTypes.BinaryType)
                .withName("staffa_point")
                .apply(longitude.cast(DataTypes.DoubleType), latitude.cast(DataTypes.DoubleType))
                .as("point", ShapeColumn.metadataOf(DataType.GEOMETRY));
    }

    public static Column inBox(ShapeColumn shapes, double west, double south, double east, double north) {
        ShapeCondition test =
                new ShapeCondition(shapes.field(), Filter.inBox(shapes.field().name(), west, south, east, north));
        UDF5<byte @Nullable [], Double, Double, Double, Double, @Nullable Boolean> function =
                (wkb, unusedWest, unusedSouth, unusedEast, unusedNorth) -> test.apply(wkb);
        return functions
                .udf(function, DataTypes.BooleanType)
                .withName(IN_BOX)
                .apply(
                        shapes.values(),
                        functions.lit(west),
                        functions.lit(south),
                        functions.lit(east),
                        functions.lit(north));
    }

    public static Column withinMetres(ShapeColumn shapes, double longitude, double latitude, double metres) {
        ShapeCondition test = new ShapeCondition(
                shapes.field(), Filter.withinMetres(shapes.field().name(), longitude, latitude, metres));
        UDF4<byte @Nullable [], Double, Double, Double, @Nullable Boolean> function =
                (wkb, unusedLongitude, unusedLatitude, unusedMetres) -> test.apply(wkb);
        return functions
                .udf(function, DataTypes.BooleanType)
                .withName(WITHIN_METRES)
                .apply(shapes.values(), functions.lit(longitude), functions.lit(latitude), functions.lit(metres));
    }

    /** Returns the metres from a place, which are infinite for a NULL or empty shape. */
    public static Column metresFrom(ShapeColumn shapes, double longitude, double latitude) {
        ShapeDecoder decoder = new ShapeDecoder(shapes.field().type());
        UDF3<byte @Nullable [], Double, Double, Double> function = (wkb, x, y) ->
                wkb == null ? Double.POSITIVE_INFINITY : decoder.decode(wkb).distanceSphere(0, x, y);
        return functions
                .udf(function, DataTypes.DoubleType)
                .withName("staffa_metres")
                .apply(shapes.values(), functions.lit(longitude), functions.lit(latitude));
    }

    /** Returns the filter that a call on a stored column stands for, or null if it is none of these tests. */
    public static @Nullable Filter filterOf(ScalaUDF call, Field stored) {
        if (stored.type().kind() != TypeKind.GEOMETRY || call.udfName().isEmpty()) {
            return null;
        }
        List<Double> numbers = new ArrayList<>();
        for (Expression argument : CollectionConverters.asJava(call.children())
                .subList(1, call.children().size())) {
            if (!(argument instanceof Literal literal && literal.value() instanceof Double number)) {
                return null;
            }
            numbers.add(number);
        }
        if (call.udfName().get().equals(IN_BOX) && numbers.size() == 4) {
            return Filter.inBox(stored.name(), numbers.get(0), numbers.get(1), numbers.get(2), numbers.get(3));
        }
        return call.udfName().get().equals(WITHIN_METRES) && numbers.size() == 3
                ? Filter.withinMetres(stored.name(), numbers.get(0), numbers.get(1), numbers.get(2))
                : null;
    }
}
