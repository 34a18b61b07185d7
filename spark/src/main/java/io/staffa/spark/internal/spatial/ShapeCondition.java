package io.staffa.spark.internal.spatial;

import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.GeometryVector;
import io.staffa.format.Schema;
import io.staffa.format.internal.filter.Binder;
import io.staffa.format.internal.spatial.Region;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/** A spatial filter, for rows that Spark holds. */
final class ShapeCondition implements Serializable {
    private static final long serialVersionUID = 1L;

    private final ShapeDecoder decoder;
    private final Filter.Relation relation;
    private final Geometry shape;
    private final double distance;
    private transient volatile @Nullable Region region;

    /** Refuses a filter that a scan of the column would. */
    ShapeCondition(Field column, Filter filter) {
        var unused = Binder.bind(filter, Schema.of(List.of(column)));
        Filter.Spatial spatial = (Filter.Spatial) filter;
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
        Region known = region;
        if (known == null) {
            known = Region.of(new Filter.Spatial("", relation, shape, distance));
            region = known;
        }
        return known.matches(shapes, 0);
    }
}
