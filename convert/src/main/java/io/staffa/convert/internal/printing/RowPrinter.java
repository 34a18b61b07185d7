package io.staffa.convert.internal.printing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.internal.bytes.ByteWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints rows as CSV or JSON, in UTF-8. It has no state, so threads may print batches side by side. */
public final class RowPrinter {
    private record Frame(String beforeRows, String betweenRows, String afterRows, String withoutRows) {}

    private final Members members;
    private final Frame frame;
    private final boolean isJson;

    private RowPrinter(Members members, Frame frame, boolean isJson) {
        this.isJson = isJson;
        this.members = members;
        this.frame = frame;
    }

    /** Returns a printer of CSV with a header. NULL is an empty cell, and the empty string is {@code ""}. */
    public static RowPrinter csv(Schema schema) {
        List<Members.Member> cells = new ArrayList<>();
        ByteWriter names = new ByteWriter();
        for (Field field : schema.fields()) {
            boolean first = cells.isEmpty();
            byte[] before = (first ? "" : ",").getBytes(UTF_8);
            byte[] name = field.name().getBytes(UTF_8);
            BareValues.write(before, names);
            CsvCells.print(name, 0, name.length, first, names);
            cells.add(new Members.Member(before, CsvCells.of(field.type(), first)));
        }
        String header = new String(names.toByteArray(), UTF_8) + "\n";
        return new RowPrinter(
                new Members(cells, new byte[0], new byte[0]), new Frame(header, "\n", "\n", header), false);
    }

    /** Returns a printer of one JSON object per line. */
    public static RowPrinter jsonLines(Schema schema) {
        return new RowPrinter(JsonValues.members(schema), new Frame("", "\n", "\n", ""), true);
    }

    /** Returns a printer of a JSON array, with one object per line. */
    public static RowPrinter jsonArray(Schema schema) {
        return new RowPrinter(JsonValues.members(schema), new Frame("[\n", ",\n", "\n]\n", "[]\n"), true);
    }

    /** Appends some rows. If they are the first, what starts the output comes before them. */
    public void print(Batch rows, boolean areFirst, ByteWriter out) {
        List<ColumnVector> columns = columnsOf(rows);
        byte[] between = before(false);
        for (int row = 0; row < rows.rowCount(); row++) {
            BareValues.write(row == 0 ? before(areFirst) : between, out);
            members.print(columns, row, out);
        }
    }

    /** As {@link #print}, in less memory and more time, for a row whose text could fill the heap. */
    public void printHuge(Batch rows, int row, long rowBytes, boolean isFirst, OutputStream out) throws IOException {
        out.write(before(isFirst));
        if (isJson) {
            Map<String, @Nullable Object> object = new LinkedHashMap<>();
            for (int column = 0; column < rows.schema().size(); column++) {
                object.put(
                        rows.schema().field(column).name(), rows.column(column).value(row));
            }
            Json.print(object, new OutputStreamWriter(out, UTF_8));
            return;
        }
        ByteWriter text = new ByteWriter();
        // Hexadecimal digits and doubled quotes fit, so that the buffer seldom has to grow.
        text.allocate(Math.toIntExact(rowBytes * 9 / 4));
        text.truncate(0);
        members.print(columnsOf(rows), row, text);
        out.write(text.array(), 0, text.size());
    }

    /** Returns what ends the output. */
    public byte[] end(boolean hadRows) {
        return (hadRows ? frame.afterRows() : frame.withoutRows()).getBytes(UTF_8);
    }

    private byte[] before(boolean isFirst) {
        return (isFirst ? frame.beforeRows() : frame.betweenRows()).getBytes(UTF_8);
    }

    private static List<ColumnVector> columnsOf(Batch rows) {
        return List.copyOf(
                IntStream.range(0, rows.schema().size()).mapToObj(rows::column).toList());
    }
}
