package io.staffa.benchmarks.limits;

import io.staffa.format.Batch;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.reader.Result;
import io.staffa.reader.StaffaReader;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Columns of integers, floats, categories, and text that is long enough for each column to train a model. */
record ManyColumns(int columns) implements FileCase {
    private static final int ROWS = 2000;
    private static final int WORDS_PER_TEXT = 13;
    private static final List<DataType> TYPES =
            List.of(DataType.BIGINT, DataType.DOUBLE, DataType.STRING, DataType.STRING);
    private static final List<String> WORDS = List.of(
            "basalt", "column", "island", "harbour", "puffin", "current", "lantern", "granite", "weather", "ferry");

    @Override
    public String key() {
        return "columns";
    }

    @Override
    public String description() {
        return columns + " columns of numbers and text, " + ROWS + " rows";
    }

    @Override
    public void write(Path file) {
        Schema schema = Schema.of(IntStream.range(0, columns)
                .mapToObj(column -> Field.of("c" + column, TYPES.get(column % TYPES.size())))
                .toList());
        try (StaffaWriter writer = StaffaWriter.create(file, schema, WriterOptions.defaults())) {
            Object[] values = new Object[columns];
            for (int row = 0; row < ROWS; row++) {
                for (int column = 0; column < columns; column++) {
                    values[column] = value(row, column);
                }
                writer.writeRow(values);
            }
            writer.commit();
        }
    }

    @Override
    public void check(StaffaReader reader, Path file) {
        int next = 0;
        try (Result result = reader.scan().execute()) {
            for (Batch batch = result.nextBatch(); batch != null; batch = result.nextBatch()) {
                checkRows(batch, next);
                next += batch.rowCount();
            }
        }
        LimitCase.require(next == ROWS, "the number of rows");
        checkRows(reader.fetch(ROWS / 2), ROWS / 2);
        try (Result result =
                reader.scan().filter(Filter.equal("c0", value(ROWS - 1, 0))).execute()) {
            Batch found = result.toBatch();
            LimitCase.require(found.rowCount() == 1, "the number of matches");
            checkRows(found, ROWS - 1);
        }
    }

    private void checkRows(Batch rows, int first) {
        for (int column = 0; column < columns; column++) {
            for (int row = 0; row < rows.rowCount(); row++) {
                LimitCase.require(
                        value(first + row, column).equals(rows.column(column).value(row)), "a value");
            }
        }
    }

    private Object value(int row, int column) {
        long bits = LimitCase.mix((long) row * columns + column) >>> 1;
        return switch (column % TYPES.size()) {
            case 0 -> Long.valueOf(bits >>> (column % 53));
            case 1 -> Double.valueOf((bits % 100_000) / 100.0);
            case 2 -> WORDS.get((int) (bits % WORDS.size()));
            default -> text(bits);
        };
    }

    private static String text(long bits) {
        StringJoiner text = new StringJoiner(" ");
        long rest = bits;
        for (int i = 0; i < WORDS_PER_TEXT; i++, rest /= WORDS.size()) {
            text.add(WORDS.get((int) (rest % WORDS.size())));
        }
        return text.toString();
    }
}
