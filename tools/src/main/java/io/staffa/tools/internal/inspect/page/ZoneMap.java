package io.staffa.tools.internal.inspect.page;

import io.staffa.format.ColumnVector;
import io.staffa.format.Filter;
import io.staffa.format.GeometryVector;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.TypeKind;
import io.staffa.reader.FileLayout;
import io.staffa.reader.internal.FileReader;
import io.staffa.reader.internal.Inspector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

/**
 * The boxes of a geometry column's zones, and the shapes that a filter asks of it.
 *
 * @param zones each zone's box, which is a null envelope if it has no shape
 * @param filtered what a filter made of each zone, or nothing without a filter
 */
record ZoneMap(String column, List<Envelope> zones, List<Inspector.Zone> filtered, List<List<Coordinate>> query)
        implements Section {
    private static final String QUERY_COLOUR = "#1d2733";
    private static final int MOST_MAPS = 4;
    private static final int MOST_BOXES = 2_048;

    /** The columns that the filter names come first. One inside a list has no map, as its zones are not the rows'. */
    static List<ZoneMap> allOf(FileReader reader, FileLayout layout, Filter filter, List<Inspector.Zone> filtered) {
        record Candidate(int position, String name, List<List<Coordinate>> query) {}
        Schema schema = reader.schema();
        List<Candidate> candidates = new ArrayList<>();
        for (int position = 0; position < layout.columns().size(); position++) {
            FileLayout.Column column = layout.columns().get(position);
            String name = column.field().name();
            if (column.field().type().kind() == TypeKind.GEOMETRY && !column.inList()) {
                candidates.add(new Candidate(
                        position,
                        name,
                        QueryOutline.of(
                                filter,
                                named -> schema.field(schema.positionOf(named))
                                        .name()
                                        .equals(name))));
            }
        }
        return candidates.stream()
                .sorted(Comparator.comparing(candidate -> candidate.query.isEmpty()))
                .limit(MOST_MAPS)
                .map(map -> new ZoneMap(map.name, boxesOf(reader.inspector(), map.position + 1), filtered, map.query))
                .toList();
    }

    private static List<Envelope> boxesOf(Inspector inspector, int firstPart) {
        Inspector.ZoneBounds x = inspector.zoneBounds(firstPart + GeometryVector.X);
        Inspector.ZoneBounds y = inspector.zoneBounds(firstPart + GeometryVector.Y);
        ColumnVector east =
                inspector.zoneBounds(firstPart + GeometryVector.X_MAX).upper();
        ColumnVector north =
                inspector.zoneBounds(firstPart + GeometryVector.Y_MAX).upper();
        List<Envelope> boxes = new ArrayList<>();
        for (int zone = 0; zone < east.size(); zone++) {
            Envelope box = new Envelope();
            include(box, x.lower(), y.lower(), zone);
            include(box, x.upper(), y.upper(), zone);
            include(box, east, north, zone);
            boxes.add(box);
        }
        return boxes;
    }

    private static void include(Envelope box, ColumnVector x, ColumnVector y, int zone) {
        if (!x.isNull(zone)) {
            box.expandToInclude(((LongVector) x).doubleAt(zone), ((LongVector) y).doubleAt(zone));
        }
    }

    @Override
    public void writeTo(Html html) {
        Envelope all = new Envelope();
        zones.forEach(all::expandToInclude);
        if (all.isNull()) {
            return;
        }
        html.element("h2", "Where the zones of " + column + " lie");
        html.element(
                "p",
                "A box holds a zone's shapes. The less the boxes overlap, the more a spatial filter skips."
                        + (zones.size() > MOST_BOXES ? " Neighbouring zones may share a box here." : ""));
        if (!filtered.isEmpty()) {
            html.legendEntry(Bands.COLOUR, "skipped");
            html.legendEntry(SkippedZones.READ_COLOUR, "read");
        }
        Envelope asked = new Envelope();
        query.forEach(line -> line.forEach(asked::expandToInclude));
        if (!asked.isNull()) {
            html.legendEntry(QUERY_COLOUR, "the filter's shape");
        }
        html.element("div", "");
        draw("All zones", all, html);
        double size = Math.max(asked.getWidth(), asked.getHeight());
        if (!asked.isNull()) {
            asked.expandBy(size > 0 ? size : all.getDiameter() / 50);
            draw("Around the filter", asked, html);
        }
    }

    private void draw(String title, Envelope area, Html html) {
        IntPredicate isRead = zone -> !filtered.isEmpty() && filtered.get(zone).skippedBy() == null;
        MapView map = new MapView(area);
        map.boxes(Bands.COLOUR, merged(isRead.negate()));
        map.boxes(SkippedZones.READ_COLOUR, merged(isRead));
        map.lines(QUERY_COLOUR, query);
        html.figure(
                map,
                String.format(
                        Locale.ROOT,
                        "%s: (%.7g, %.7g) to (%.7g, %.7g)",
                        title,
                        area.getMinX(),
                        area.getMinY(),
                        area.getMaxX(),
                        area.getMaxY()));
    }

    private List<Envelope> merged(IntPredicate belongs) {
        List<Envelope> chosen = IntStream.range(0, zones.size())
                .filter(belongs)
                .mapToObj(zones::get)
                .filter(box -> !box.isNull())
                .toList();
        List<Envelope> boxes = new ArrayList<>();
        for (Bins.Bin bin : Bins.of(chosen.size(), MOST_BOXES)) {
            Envelope box = new Envelope();
            bin.items().mapToObj(chosen::get).forEach(box::expandToInclude);
            boxes.add(box);
        }
        return boxes;
    }
}
