package io.staffa.service.internal.page;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.format.GeometryVector;
import io.staffa.reader.TimeLimitException;
import io.staffa.service.internal.geo.Position;
import io.staffa.service.internal.tables.View;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryComponentFilter;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.simplify.DouglasPeuckerSimplifier;

/** Evenly spaced rows' places, which are the map's background. Rows are often sorted by place, so the first would not do. */
final class PlaceSample {
    static final int MOST_PLACES = 5000;

    /** Once the outlines have so many corners, further shapes are drawn as points. */
    private static final int MOST_CORNERS = 50_000;

    /** The least detail of an outline that is kept, as a part of its size. */
    private static final double DETAIL = 0.002;

    private final long step;
    private final List<Map<String, Object>> places = new ArrayList<>();
    private long rowsToSkip;
    private int corners;

    private PlaceSample(long rows) {
        step = Math.max(1, (rows + MOST_PLACES - 1) / MOST_PLACES);
    }

    /** Returns what it has found when the time is up, and says so. */
    static Map<String, Object> of(View view, Duration timeLimit) {
        PlaceSample sample = new PlaceSample(view.table().rowCount());
        boolean isCutShort = false;
        try {
            view.table()
                    .scan()
                    .select(requireNonNull(view.geometry()))
                    .threads(1)
                    .timeLimit(timeLimit)
                    .forEachBatch(sample::take);
        } catch (TimeLimitException e) {
            isCutShort = true;
        }
        return Map.of("places", sample.places, "step", sample.step, "isCutShort", isCutShort);
    }

    private void take(Batch rows) {
        GeometryVector shapes = (GeometryVector) rows.column(0);
        for (; rowsToSkip < rows.rowCount(); rowsToSkip += step) {
            int row = (int) rowsToSkip;
            Position at = Position.of(shapes, row);
            if (at != null) {
                places.add(Map.of(
                        "at",
                        List.of(at.longitude(), at.latitude()),
                        "lines",
                        shapes.isPoint(row) || corners >= MOST_CORNERS
                                ? List.of()
                                : outlineOf(shapes.geometryAt(row))));
            }
        }
        rowsToSkip -= rows.rowCount();
    }

    private List<List<List<Double>>> outlineOf(Geometry shape) {
        double detail = DETAIL * shape.getEnvelopeInternal().getDiameter();
        List<List<List<Double>>> lines = new ArrayList<>();
        shape.apply((GeometryComponentFilter) part -> {
            if (part instanceof LineString && corners < MOST_CORNERS) {
                List<List<Double>> line = Arrays.stream(
                                DouglasPeuckerSimplifier.simplify(part, detail).getCoordinates())
                        .map(corner -> List.of(corner.getX(), corner.getY()))
                        .toList();
                corners += line.size();
                lines.add(line);
            }
        });
        return lines;
    }
}
