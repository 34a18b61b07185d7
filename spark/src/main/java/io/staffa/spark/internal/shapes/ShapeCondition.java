package io.staffa.spark.internal.shapes;

import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.GeometryVector;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/** A spatial filter, for rows that Spark holds. */
final class ShapeCondition implements Serializable {
    private static final long serialVersionUID = 1L;

    private final ShapeDecoder decoder;
    private final Filter.Relation relation;
    private final Geometry shape;
    private final double distance;
    private transient volatile Filter.@Nullable ShapeTest test;

    /** Refuses a filter that a scan of the column would. */
    ShapeCondition(Field column, Filter filter) {
        Filter.Spatial spatial = (Filter.Spatial) filter;
        this.test = spatial.testOf(column.type());

        this.decoder = new ShapeDecoder(column.type());
        this.relation = spatial.relation();
        this.shape = spatial.shape();
        this.distance = spatial.distance();
    }

    @Nullable
    Boolean apply(byte @Nullable [] wkb) {
        if (wkb == null) {
            return null;
        }
        GeometryVector shapes = decoder.decode(wkb);
        if (!shapes.hasShape(0)) {
            return relation == Filter.Relation.WITHIN_METRES ? null : false;
        }
        Filter.ShapeTest known = test;
        if (known == null) {
            known = new Filter.Spatial("shape", relation, shape, distance).testOf(shapes.type());
            test = known;
        }
        return known.matches(shapes, 0);
    }
}
