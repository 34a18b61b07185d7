package io.staffa.table.internal.join;

import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.Schemas;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One side of a join, bound to its table.
 *
 * @param name "left" or "right"
 * @param rows the rows that have a shape and meet the side's filter
 * @param mostRows a number that those rows do not exceed
 * @param columns the columns that the side gives to each pair
 */
public record Side(String name, Scan rows, long mostRows, Field geometry, List<Field> columns) {
    public static Side bind(
            String name, Schema schema, Scan rows, long mostRows, @Nullable String column, List<String> columns) {
        Field geometry =
                column == null ? onlyGeometry(name, schema) : schema.field(Schemas.geometryPosition(schema, column));
        return new Side(
                name,
                rows.filter(Filter.isNotNull(part(geometry, "x"))),
                mostRows,
                geometry,
                columns.stream().map(schema::field).distinct().toList());
    }

    /** Checks that metres can be measured between two sides. */
    static void requireMeasurable(Side left, Side right) {
        for (Side side : List.of(left, right)) {
            if (!side.geometry.type().system().isEmpty()) {
                throw new StaffaException("Column \"" + side.geometry.name() + "\" on the " + side.name + " is "
                        + side.geometry.type() + ", and distances on the sphere need longitude and latitude");
            }
        }
        if (!left.hasOnlyPoints() && !right.hasOnlyPoints()) {
            throw new StaffaException("A join by distance needs one side to hold only points, and both have other"
                    + " shapes. Join them by intersection");
        }
    }

    /** Returns the name of one of the columns that the geometry is stored in. */
    String part(String part) {
        return part(geometry, part);
    }

    Side narrowed(Filter filter) {
        return new Side(name, rows.filter(filter), mostRows, geometry, columns);
    }

    Side withoutColumns() {
        return new Side(name, rows, mostRows, geometry, List.of());
    }

    /** Starts a scan of the geometry, and then the other columns. */
    Result read() {
        return rows.select(Stream.concat(Stream.of(geometry), columns.stream())
                        .map(Field::name)
                        .distinct()
                        .toList())
                .execute();
    }

    private boolean hasOnlyPoints() {
        return rows.filter(Filter.isNotNull(part("x_max")))
                .select(part("x_max"))
                .limit(1)
                .rows()
                .isEmpty();
    }

    private static String part(Field geometry, String part) {
        return geometry.name() + "." + part;
    }

    private static Field onlyGeometry(String name, Schema schema) {
        List<Field> found = schema.fields().stream()
                .filter(field -> field.type().kind() == TypeKind.GEOMETRY)
                .toList();
        if (found.size() != 1) {
            throw new StaffaException("The " + name + " side has "
                    + (found.isEmpty()
                            ? "no GEOMETRY column"
                            : "several GEOMETRY columns. Name the one to join on: "
                                    + found.stream().map(Field::name).collect(Collectors.joining(", "))));
        }
        return found.get(0);
    }
}
