package io.staffa.tools.internal.inspect.page;

import static java.util.stream.Collectors.joining;

import io.staffa.format.Filter;
import io.staffa.format.SortColumn;
import io.staffa.reader.FileLayout;
import io.staffa.reader.internal.FileReader;
import io.staffa.reader.internal.Inspector;
import io.staffa.tools.internal.output.Figures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One file as a page that needs no script and no other file. Its size is bounded, whatever the file's. */
public final class Page {
    /** What every page starts with, and is known by. */
    static final String START = "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
            + "<meta name=\"generator\" content=\"staffa inspect\">\n";

    private static final String HEAD = """
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <style>
            body { font: 14px/1.3 system-ui, sans-serif; color: #1d2733; background: #fff; max-width: 1100px;
              margin: 20px auto; padding: 0 20px; overflow-wrap: anywhere }
            h1 { font-size: 22px; margin: 0 0 4px }
            h2 { font-size: 16px; margin: 18px 0 4px; padding-top: 12px; border-top: 1px solid #dde2e8 }
            p { margin: 4px 0 6px; color: #4d5b6b }
            b { font-weight: 500 }
            small { font-size: 12px; color: #5f6d7d }
            .key { display: inline-block; margin: 0 14px 4px 0; font-size: 12px }
            .key i { display: inline-block; width: 10px; height: 10px; margin-right: 5px }
            .lane { display: grid; grid-template-columns: 17fr 72fr 19fr; gap: 10px; align-items: center; margin: 4px 0 }
            .lane > * { min-width: 0 }
            .lane div, .lane.tall small { display: -webkit-box; -webkit-box-orient: vertical; overflow: hidden }
            .lane div { -webkit-line-clamp: 3 }
            .lane small { display: inline-block }
            .lane.tall small { -webkit-line-clamp: 2 }
            svg { width: 100%; background: #f3f5f8; shape-rendering: crispEdges }
            figure { display: inline-block; vertical-align: top; width: 48%; margin: 4px 1% 4px 0 }
            figure svg { shape-rendering: auto }
            .cell { clip-path: inset(0 1px 0 0) fill-box }
            .cell:hover { opacity: .7 }
            </style>
            """;
    private static final int MOST_COLUMNS = 100;

    /** A filter, and the text that it was read from. */
    public record Where(String text, Filter filter) {}

    private final FileReader reader;
    private final FileLayout layout;
    private final Html html = new Html();

    private Page(FileReader reader) {
        this.reader = reader;
        this.layout = reader.layout();
    }

    /** Returns the page of a file. */
    public static String of(String path, FileReader reader, @Nullable Where where) {
        return START + HEAD + "<title>" + Html.escape(path) + "</title></head><body>\n"
                + new Page(reader).body(path, where) + "</body></html>\n";
    }

    private String body(String path, @Nullable Where where) {
        Inspector inspector = reader.inspector();
        List<Integer> shown = shownColumns();
        List<Section> sections = new ArrayList<>();
        List<Inspector.Zone> filtered = List.of();
        if (where != null) {
            Inspector.FilterTrace trace = inspector.trace(where.filter);
            filtered = trace.zones();
            sections.add(new SkippedZones(where.text, trace));
        }
        if (reader.rowCount() > 0) {
            sections.addAll(ZoneMap.allOf(reader, layout, where == null ? Filter.all() : where.filter, filtered));
            sections.add(new Bands(layout, shown, inspector, filtered));
            sections.add(new ChunkMap(layout, shown));
        }
        writeSummary(path, shown.size());
        sections.forEach(section -> section.writeTo(html));
        return html.markup();
    }

    private void writeSummary(String path, int columnsShown) {
        long zones = layout.blocklets().stream()
                .mapToLong(FileLayout.Blocklet::zones)
                .sum();
        String sortKey = reader.sortKey().stream().map(SortColumn::toString).collect(joining(", "));
        html.element("h1", path);
        html.element(
                "p",
                Figures.count(reader.rowCount(), "row") + " of "
                        + Figures.count(reader.schema().size(), "column")
                        + " in " + Figures.count(layout.blocklets().size(), "blocklet") + " and "
                        + Figures.count(zones, "zone") + ", " + Figures.size(layout.bytes()) + ". "
                        + (zones == 0 ? "" : "The file runs from left to right. ")
                        + (sortKey.isEmpty() ? "No sort key." : "Sorted by " + sortKey + "."));
        if (!layout.indexes().isEmpty()) {
            html.element(
                    "p",
                    layout.indexes().stream()
                            .map(index -> index.spec() + " (" + Figures.size(index.bytes()) + ")")
                            .collect(joining(", ", "Indexes: ", ".")));
        }
        if (zones == 0) {
            html.element("p", "Columns: " + reader.schema());
        } else if (columnsShown < layout.columns().size()) {
            html.element(
                    "p",
                    "Showing " + columnsShown + " of " + layout.columns().size()
                            + " stored columns: the sorted and indexed ones, and then the largest.");
        }
    }

    /** Returns positions in the layout's columns, in order. */
    private List<Integer> shownColumns() {
        List<FileLayout.Column> columns = layout.columns();
        Set<String> sorted = new HashSet<>();
        reader.sortKey().forEach(key -> sorted.add(key.name()));
        Set<String> indexed = new HashSet<>();
        layout.indexes().forEach(index -> indexed.addAll(index.spec().columns()));
        Comparator<FileLayout.Column> byInterest = Comparator.comparing((FileLayout.Column column) ->
                        sorted.contains(column.field().name()))
                .thenComparing(column -> indexed.contains(column.field().name()))
                .thenComparingLong(FileLayout.Column::bytes);
        return IntStream.range(0, columns.size())
                .boxed()
                .sorted(Comparator.comparing(columns::get, byInterest.reversed()))
                .limit(MOST_COLUMNS)
                .sorted()
                .toList();
    }
}
