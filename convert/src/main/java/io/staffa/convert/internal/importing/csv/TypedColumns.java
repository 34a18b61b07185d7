package io.staffa.convert.internal.importing.csv;

import io.staffa.convert.internal.importing.text.NullMarkers;
import io.staffa.convert.internal.importing.text.ValueKind;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The columns that hold only numbers or dates in a sample, leaving aside the row right below the header. */
final class TypedColumns {
    private static final Pattern MISSING = Pattern.compile("(?i)#?n/?a|nan|null|none|-?inf(inity)?|\\\\N|[-?.]+");
    private static final Pattern BRACKETED = Pattern.compile("\\(.*\\)|\\[.*]");

    private final List<Sample.Line> rows;
    private final NullMarkers nulls;
    private final int[] positions;

    TypedColumns(Sample.Line header, List<Sample.Line> below, NullMarkers nulls) {
        this.nulls = nulls;
        rows = below.stream()
                .filter(line -> line.width() >= header.usedWidth() && !repeats(header, line))
                .toList();
        positions = IntStream.range(0, header.usedWidth()).filter(this::isTyped).toArray();
    }

    boolean exist() {
        return positions.length > 0;
    }

    /**
     * Returns the line of the first row if it has words and no values in these columns, or else 0. One word alone is
     * taken for a value, unless it is in brackets or the other columns are empty in its row.
     */
    long unitsLine() {
        if (!exist()) {
            return 0;
        }
        Sample.Line first = rows.get(0);
        List<String> filled = IntStream.of(positions)
                .mapToObj(first.cells()::get)
                .filter(cell -> !cell.isEmpty())
                .toList();
        List<String> cells = filled.stream()
                .filter(cell -> !nulls.contains(cell) && !MISSING.matcher(cell).matches())
                .toList();
        if (cells.isEmpty()
                || cells.stream().anyMatch(cell -> ValueKind.of(cell).isData())) {
            return 0;
        }
        boolean unlikeData = cells.size() > 1
                || BRACKETED.matcher(cells.get(0)).matches()
                || (first.width() > 1 && first.filled() == filled.size());
        return unlikeData ? first.number() : 0;
    }

    private boolean isTyped(int position) {
        boolean anyData = false;
        for (int row = 1; row < rows.size(); row++) {
            ValueKind kind = ValueKind.of(rows.get(row).cells().get(position), nulls);
            if (kind == ValueKind.WORD) {
                return false;
            }
            anyData |= kind.isData();
        }
        return anyData;
    }

    /** Leaves out the first of several names, as a repeat of it may follow a byte-order mark. */
    private static boolean repeats(Sample.Line header, Sample.Line line) {
        int from = header.usedWidth() > 1 ? 1 : 0;
        return line.cells().subList(from, line.width()).equals(header.cells().subList(from, header.width()));
    }
}
