package io.staffa.service.internal.geo;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.Geometries;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.service.internal.tables.Selection;
import io.staffa.service.internal.tables.View;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/**
 * A search by place. Rows that are equally far away come in the order of their keys.
 *
 * @param count the most rows to give, which are the first in the order
 * @param takesAny whether any rows will do for the count
 */
public record Search(Position centre, Area area, List<Filter> conditions, Order order, long count, boolean takesAny) {
    /** More than so many of the nearest in a circle are found sooner by reading all of it. */
    private static final int MOST_SOUGHT_IN_CIRCLE = 1000;

    /** Covers rounding. */
    private static final double SLACK_METRES = 1e-6;

    public enum Order {
        NONE,
        NEAREST,
        FURTHEST
    }

    /** Returns whether it needs the rows' shapes, whatever the reply shows. */
    public boolean needsShapes() {
        return order != Order.NONE || area instanceof Area.Box;
    }

    /** The selection has the table's geometry, unless neither the search nor its reply needs that. */
    public Hits run(View view, Selection columns, Supplier<Duration> timeLeft) {
        String shapes = requireNonNull(view.geometry());
        Scan scan = columns.scan().filter(filterOn(shapes));
        for (Filter condition : conditions) {
            scan = scan.filter(condition);
        }
        if (order == Order.NEAREST
                && !takesAny
                && (area instanceof Area.World || (area instanceof Area.Circle && count <= MOST_SOUGHT_IN_CIRCLE))) {
            Scan nearest = scan.orderByDistance(shapes, centre.longitude(), centre.latitude())
                    .limit(count + 1);
            Hits hits = collect(nearest.timeLimit(timeLeft.get()), view, columns);
            if (!hits.hasTieForLastPlace()) {
                return hits;
            }
            // The engine breaks ties by where rows lie, so all of those that tie are needed.
            scan = scan.filter(within(shapes, hits.metresOf(hits.size() - 1) + SLACK_METRES));
        }
        return collect(scan.timeLimit(timeLeft.get()), view, columns);
    }

    private Hits collect(Scan scan, View view, Selection columns) {
        try (Result rows = scan.execute()) {
            Hits hits =
                    new Hits(this, rows.schema(), view.members(), columns.positionOf(requireNonNull(view.geometry())));
            Batch batch;
            do {
                batch = rows.nextBatch();
            } while (batch != null && hits.add(batch));
            hits.finish();
            return hits;
        }
    }

    private Filter filterOn(String shapes) {
        if (area instanceof Area.Box box) {
            return box.enclosing(shapes, centre.longitude(), centre.latitude());
        }
        if (area instanceof Area.Containing) {
            return Filter.intersects(shapes, Geometries.point(centre.longitude(), centre.latitude()));
        }
        return within(shapes, area instanceof Area.Circle circle ? circle.radius() : Double.POSITIVE_INFINITY);
    }

    private Filter within(String shapes, double metres) {
        return Filter.withinMetres(shapes, centre.longitude(), centre.latitude(), metres);
    }
}
