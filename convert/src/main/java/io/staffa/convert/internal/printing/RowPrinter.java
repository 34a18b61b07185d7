package io.staffa.convert.internal.printing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Schema;
import io.staffa.format.internal.bytes.ByteWriter;
import java.io.OutputStream;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Prints rows as CSV or JSON, in UTF-8. It has no state, so threads may print batches side by side. */
public final class RowPrinter {
    private record Frame(String beforeRows, String betweenRows, String afterRows, String withoutRows) {}

    private final Members members;
    private final Function<HugeValues, Members> hugeMembers;
    private final Frame frame;

    private RowPrinter(Members members, Function<HugeValues, Members> hugeMembers, Frame frame) {
        this.members = members;
        this.hugeMembers = hugeMembers;
        this.frame = frame;
    }

    /** Returns a printer of CSV with a header. NULL is an empty cell, and the empty string is {@code ""}. */
    public static RowPrinter csv(Schema schema) {
        ByteWriter names = new ByteWriter();
        for (int i = 0; i < schema.size(); i++) {
            byte[] name = schema.field(i).name().getBytes(UTF_8);
            CsvCells.print(name, 0, name.length, i == 0, names);
            names.writeByte(i + 1 < schema.size() ? ',' : '\n');
        }
        String header = new String(names.toByteArray(), UTF_8);
        return new RowPrinter(
                cells(schema, CsvCells::of), huge -> cells(schema, huge::cell), new Frame(header, "\n", "\n", header));
    }

    /** Returns a printer of one JSON object per line. */
    public static RowPrinter jsonLines(Schema schema) {
        return json(schema, new Frame("", "\n", "\n", ""));
    }

    /** Returns a printer of a JSON array, with one object per line. */
    public static RowPrinter jsonArray(Schema schema) {
        return json(schema, new Frame("[\n", ",\n", "\n]\n", "[]\n"));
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

    /** As {@link #print}, in less memory and more time, for rows whose text could fill the heap. */
    public void printHuge(Batch rows, boolean areFirst, OutputStream out) {
        HugeValues huge = new HugeValues(out);
        Members inPieces = hugeMembers.apply(huge);
        List<ColumnVector> columns = columnsOf(rows);
        ByteWriter text = new ByteWriter();
        for (int row = 0; row < rows.rowCount(); row++) {
            BareValues.write(before(areFirst && row == 0), text);
            inPieces.print(columns, row, text);
            huge.drain(text);
        }
    }

    /** Returns what ends the output. */
    public byte[] end(boolean hadRows) {
        return (hadRows ? frame.afterRows() : frame.withoutRows()).getBytes(UTF_8);
    }

    private static RowPrinter json(Schema schema, Frame frame) {
        return new RowPrinter(
                JsonValues.members(schema, UnaryOperator.identity()),
                huge -> JsonValues.members(schema, huge::json),
                frame);
    }

    /** Takes what gives a cell's printer, from its type and whether it starts the line. */
    private static Members cells(Schema schema, BiFunction<DataType, Boolean, ValuePrinter> printers) {
        List<Members.Member> cells = IntStream.range(0, schema.size())
                .mapToObj(i -> new Members.Member(
                        (i == 0 ? "" : ",").getBytes(UTF_8),
                        printers.apply(schema.field(i).type(), i == 0)))
                .toList();
        return new Members(cells, new byte[0], new byte[0]);
    }

    private byte[] before(boolean isFirst) {
        return (isFirst ? frame.beforeRows() : frame.betweenRows()).getBytes(UTF_8);
    }

    private static List<ColumnVector> columnsOf(Batch rows) {
        return List.copyOf(
                IntStream.range(0, rows.schema().size()).mapToObj(rows::column).toList());
    }
}
