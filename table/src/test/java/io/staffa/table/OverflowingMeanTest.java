package io.staffa.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Row;
import io.staffa.format.Schema;
import io.staffa.reader.Aggregate;
import io.staffa.writer.StaffaWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class OverflowingMeanTest {
    private static final double HUGE = 0x1p1023;
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    @Test
    void aMeanIsRightThoughAFilesSumOverflows() {
        IdTable table = new IdTable(new SteppedStorage());
        Schema schema = Schema.parse("k INT, x DOUBLE");
        write(table.editor().create(schema, TableOptions.defaults()), HUGE, HUGE, 1, INFINITY);
        write(table.editor().append(schema), HUGE, -HUGE, 3, -HUGE);
        try (Table reader = table.open()) {
            assertThat(reader.scan()
                            .groupBy("k")
                            .aggregate(Aggregate.avg("x"), Aggregate.sum("x"))
                            .rows())
                    .extracting(Row::values)
                    .containsExactly(
                            List.of(0, HUGE, INFINITY),
                            List.of(1, 0.0, 0.0),
                            List.of(2, 2.0, 8.0),
                            List.of(3, INFINITY, INFINITY));
        }
    }

    /** Writes each value twice, under its position. */
    private static void write(StaffaWriter writer, double... values) {
        try (writer) {
            for (int i = 0; i < 2 * values.length; i++) {
                writer.writeRow(i / 2, values[i / 2]);
            }
            writer.commit();
        }
    }
}
