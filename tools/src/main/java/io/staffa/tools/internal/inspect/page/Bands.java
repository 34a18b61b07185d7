package io.staffa.tools.internal.inspect.page;

import io.staffa.format.ColumnVector;
import io.staffa.reader.FileLayout;
import io.staffa.reader.internal.Inspector;
import io.staffa.tools.internal.inspect.LayoutText;
import io.staffa.tools.internal.output.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Each column's zone bounds, which show how well it clusters.
 *
 * @param filtered what a filter made of each zone, or nothing without a filter
 */
record Bands(FileLayout layout, List<Integer> shown, Inspector inspector, List<Inspector.Zone> filtered)
        implements Section {
    static final String COLOUR = "#7d9fca";
    private static final int HEIGHT = 44;

    private record Band(Bins.Bin zones, ValueScale.Value lower, ValueScale.Value upper) {}

    @Override
    public void writeTo(Html html) {
        html.element("h2", "How well each column clusters");
        html.element(
                "p",
                "A band runs from a zone's least value up to its greatest."
                        + " The fewer zones overlap, the more a filter on the column skips.");
        if (layout.blocklets().stream().mapToLong(FileLayout.Blocklet::zones).sum() > Bins.MOST_FOR_ZONES) {
            html.element("p", "Neighbouring zones share a band here, but the overlap counts each.");
        }
        if (!filtered.isEmpty()) {
            html.legendEntry(COLOUR, "skipped");
            html.legendEntry(SkippedZones.READ_COLOUR, "read");
        }
        for (int position : shown) {
            FileLayout.Column column = layout.columns().get(position);
            if (!column.field().type().kind().hasFields()) {
                lane(column, inspector.zoneBounds(position), html);
            }
        }
    }

    private void lane(FileLayout.Column column, Inspector.ZoneBounds bounds, Html html) {
        List<Band> bands = bandsOf(bounds);
        ValueScale scale = new ValueScale(bands.stream()
                .flatMap(band -> Stream.of(band.lower, band.upper))
                .toList());
        Plot plot = new Plot(HEIGHT);
        // The zones that are read come last, so that nothing covers them.
        for (String colour : List.of(COLOUR, SkippedZones.READ_COLOUR)) {
            bands.stream()
                    .filter(band -> colourOf(column, band).equals(colour))
                    .forEach(band -> plot.bar(
                            colour, band.zones, HEIGHT * scale.place(band.lower), HEIGHT * scale.place(band.upper)));
        }
        Overlap overlap = Overlap.of(bounds);
        html.lane(
                new Html.Label(column.field().name(), column.inList() ? "elements" : ""),
                plot,
                new Html.Label(
                        overlap.pairs() == 0 ? "" : Figures.share(overlap.overlapping(), overlap.pairs()) + " overlap",
                        bands.isEmpty() ? (column.inList() ? "no bounds" : "only NULL") : range(column)));
    }

    /** The zones inside a list hold elements, so they are not those that the filter reads or skips. */
    private String colourOf(FileLayout.Column column, Band band) {
        return !filtered.isEmpty()
                        && !column.inList()
                        && band.zones
                                .items()
                                .anyMatch(zone -> filtered.get(zone).skippedBy() == null)
                ? SkippedZones.READ_COLOUR
                : COLOUR;
    }

    private static String range(FileLayout.Column column) {
        if (column.field().type().kind().isList()) {
            return "of its lengths";
        }
        return column.min() == null || column.max() == null
                ? ""
                : LayoutText.shorten(column.min()) + " to " + LayoutText.shorten(column.max());
    }

    private static List<Band> bandsOf(Inspector.ZoneBounds bounds) {
        ColumnVector lower = bounds.lower();
        ColumnVector upper = bounds.upper();
        List<Band> bands = new ArrayList<>();
        for (Bins.Bin bin : Bins.of(lower.size(), Bins.MOST_FOR_ZONES)) {
            int least = -1;
            int greatest = -1;
            for (int zone = bin.first(); zone < bin.end(); zone++) {
                if (!lower.isNull(zone)) {
                    least = least < 0 || lower.compare(zone, lower, least) < 0 ? zone : least;
                    greatest = greatest < 0 || upper.compare(zone, upper, greatest) > 0 ? zone : greatest;
                }
            }
            if (least >= 0) {
                bands.add(new Band(bin, new ValueScale.Value(lower, least), new ValueScale.Value(upper, greatest)));
            }
        }
        return bands;
    }
}
