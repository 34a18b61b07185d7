package io.staffa.format.internal.spatial;

import io.staffa.format.DataType;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.Schemas;

/**
 * An order by distance on the sphere from a place, bound to a schema. Rows without a shape come last.
 *
 * @param x the position of the geometry column's first part
 */
public record Nearness(int column, int x, double longitude, double latitude) {
    public static Nearness bind(Schema schema, String column, double longitude, double latitude) {
        int position = Schemas.geometryPosition(schema, column);
        DataType type = schema.field(position).type();
        if (!type.system().isEmpty()) {
            throw new StaffaException("Column \"" + column + "\" is " + type
                    + ", and distances on the sphere need longitude and latitude");
        }
        ShapeChecks.requirePosition(type, longitude, latitude);
        return new Nearness(position, schema.firstFieldOf(position), longitude, latitude);
    }

    public Sphere sphere() {
        return new Sphere(longitude, latitude);
    }
}
