package io.staffa.tools.internal.inspect.page;

import io.staffa.reader.ScanStats;
import io.staffa.reader.internal.Inspector;
import io.staffa.tools.internal.output.Figures;
import java.util.List;
import java.util.function.Predicate;

/** Which zones a filter skips: a lane for each index level, and then for the zones that are left to read. */
record SkippedZones(String filter, Inspector.FilterTrace trace) implements Section {
    static final String READ_COLOUR = "#d9480f";
    private static final String READ_IN_VAIN_COLOUR = "#f2a65a";
    private static final String SKIPPED_COLOUR = "#8798ab";
    private static final int HEIGHT = 16;
    private static final int LEAST_HEIGHT = 5;
    private static final int MOST_NOTES = 20;

    @Override
    public void writeTo(Html html) {
        ScanStats stats = trace.stats();
        html.element("h2", "What the filter skips");
        html.element("code", filter);
        html.element(
                "p",
                "It reads " + stats.zonesRead() + " of " + Figures.count(stats.zonesTotal(), "zone") + " and finds "
                        + Figures.count(stats.rowsReturned(), "row")
                        + ". A zone counts at the first level that rules it out.");
        for (ScanStats.Skip skip : stats.skips()) {
            lane(
                    new Html.Label(skip.level(), "skips"),
                    SKIPPED_COLOUR,
                    zone -> skip.level().equals(zone.skippedBy()),
                    html);
        }
        lane(
                new Html.Label("read", "no row matches"),
                READ_IN_VAIN_COLOUR,
                zone -> zone.skippedBy() == null && zone.matches() == 0,
                html);
        lane(new Html.Label("read", "rows match"), READ_COLOUR, zone -> zone.matches() > 0, html);
        stats.notes().stream().limit(MOST_NOTES).forEach(note -> html.element("p", "Plan: " + note));
        if (stats.notes().size() > MOST_NOTES) {
            html.element("p", "query --explain prints the rest of the plan.");
        }
    }

    private void lane(Html.Label name, String colour, Predicate<Inspector.Zone> belongs, Html html) {
        List<Inspector.Zone> zones = trace.zones();
        Plot plot = new Plot(HEIGHT);
        long total = 0;
        for (Bins.Bin bin : Bins.of(zones.size(), Bins.MOST_FOR_ZONES)) {
            long count = bin.items().mapToObj(zones::get).filter(belongs).count();
            if (count > 0) {
                plot.bar(colour, bin, 0, Math.max(LEAST_HEIGHT, (double) count * HEIGHT / (bin.end() - bin.first())));
            }
            total += count;
        }
        if (total > 0) {
            html.lane(name, plot, new Html.Label(Figures.count(total, "zone"), Figures.share(total, zones.size())));
        }
    }
}
