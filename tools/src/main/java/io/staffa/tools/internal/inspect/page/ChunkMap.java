package io.staffa.tools.internal.inspect.page;

import static java.util.Objects.requireNonNullElse;

import io.staffa.reader.FileLayout;
import io.staffa.tools.internal.inspect.LayoutText;
import io.staffa.tools.internal.output.Figures;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Blocklets by columns. A cell is as wide as its zones, so that it lines up with them, and its area is its bytes. */
final class ChunkMap implements Section {
    private static final int MOST_CELLS_ACROSS = 48;
    private static final int TALLEST = 56;
    private static final int LEAST_LANE_HEIGHT = 16;
    private static final List<String> COLOURS = List.of(
            "#3b6fb6", "#2a9d8f", "#e9b630", "#8e5ea2", "#7cc3e8", "#c2527d", "#7fa646", "#8c6239", "#22344f",
            "#f0a8b8");
    private static final String OTHER_COLOUR = "#b5b5b5";

    private record Cell(Bins.Bin blocklets, long bytes, String encoding) {
        double density() {
            return (double) bytes / (blocklets.right() - blocklets.left());
        }
    }

    private final FileLayout layout;
    private final List<FileLayout.Column> columns;
    private final List<List<Cell>> cells;
    private final List<String> encodingsByBytes;

    ChunkMap(FileLayout layout, List<Integer> shown) {
        this.layout = layout;
        this.columns = shown.stream().map(layout.columns()::get).toList();
        List<Bins.Bin> bins = binsOf(layout.blocklets());
        this.cells = columns.stream()
                .map(column -> bins.stream().map(bin -> cell(column, bin)).toList())
                .toList();
        Map<String, Long> bytes = new TreeMap<>();
        cells.forEach(lane -> lane.forEach(cell -> bytes.merge(cell.encoding, cell.bytes, Long::sum)));
        this.encodingsByBytes = bytes.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .map(Map.Entry::getKey)
                .toList();
    }

    @Override
    public void writeTo(Html html) {
        html.element("h2", "Where the bytes are");
        html.element(
                "p",
                (layout.blocklets().size() > MOST_CELLS_ACROSS
                                ? "A cell is one column of some neighbouring blocklets."
                                : "A cell is one column of one blocklet.")
                        + " Its area is its bytes, and its colour is its main encoding.");
        encodingsByBytes.stream().limit(COLOURS.size()).forEach(name -> html.legendEntry(colourOf(name), name));
        if (encodingsByBytes.size() > COLOURS.size()) {
            html.legendEntry(OTHER_COLOUR, "other");
        }
        double densest = cells.stream()
                .flatMap(List::stream)
                .mapToDouble(Cell::density)
                .max()
                .orElse(1);
        for (int lane = 0; lane < columns.size(); lane++) {
            FileLayout.Column column = columns.get(lane);
            html.lane(
                    new Html.Label(column.field().name(), LayoutText.shortType(column.field())),
                    plot(cells.get(lane), TALLEST / densest),
                    new Html.Label(Figures.size(column.bytes()), Figures.share(column.bytes(), layout.bytes())));
        }
    }

    private Plot plot(List<Cell> lane, double pixelsPerDensity) {
        double tallest = lane.stream().mapToDouble(Cell::density).max().orElse(0) * pixelsPerDensity;
        Plot plot = new Plot(Math.max(LEAST_LANE_HEIGHT, (int) Math.round(tallest)));
        for (Cell cell : lane) {
            int first = cell.blocklets.first();
            int last = cell.blocklets.end() - 1;
            plot.cell(
                    colourOf(cell.encoding),
                    cell.blocklets,
                    Math.max(3, cell.density() * pixelsPerDensity),
                    (first == last ? "Blocklet " + first : "Blocklets " + first + " to " + last) + ": "
                            + Figures.size(cell.bytes) + ", " + cell.encoding);
        }
        return plot;
    }

    private String colourOf(String encoding) {
        int rank = encodingsByBytes.indexOf(encoding);
        return rank < COLOURS.size() ? COLOURS.get(rank) : OTHER_COLOUR;
    }

    private static List<Bins.Bin> binsOf(List<FileLayout.Blocklet> blocklets) {
        double[] zonesBefore = new double[blocklets.size() + 1];
        for (int blocklet = 0; blocklet < blocklets.size(); blocklet++) {
            zonesBefore[blocklet + 1] =
                    zonesBefore[blocklet] + blocklets.get(blocklet).zones();
        }
        double zones = zonesBefore[blocklets.size()];
        return Bins.of(blocklets.size(), MOST_CELLS_ACROSS).stream()
                .map(bin -> new Bins.Bin(
                        bin.first(), bin.end(), zonesBefore[bin.first()] / zones, zonesBefore[bin.end()] / zones))
                .toList();
    }

    private static Cell cell(FileLayout.Column column, Bins.Bin bin) {
        Map<String, Long> bytes = new TreeMap<>();
        for (FileLayout.Chunk chunk : column.chunks().subList(bin.first(), bin.end())) {
            bytes.merge(requireNonNullElse(chunk.encoding(), "no values"), chunk.bytes(), Long::sum);
        }
        return new Cell(
                bin,
                bytes.values().stream().mapToLong(Long::longValue).sum(),
                Collections.max(bytes.entrySet(), Map.Entry.comparingByValue()).getKey());
    }
}
