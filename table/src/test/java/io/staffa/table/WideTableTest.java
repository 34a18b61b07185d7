package io.staffa.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Limits;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A manifest is several times as wide as its table, and must itself keep to the limit on columns. */
class WideTableTest {
    private final IdTable table = new IdTable(new SteppedStorage());

    @Test
    void oneAtTheLimitIsWrittenAndOpened() {
        try (var writer = table.editor().create(columns(Limits.MAX_TABLE_COLUMNS), TableOptions.defaults())) {
            writer.commit();
        }
        try (Table wide = Table.open(table.storage(), table.log().root())) {
            assertThat(wide.schema().size()).isEqualTo(24_000);
        }
    }

    @Test
    void aWiderOneIsRefusedBeforeAnyRowIsWritten() {
        assertThatThrownBy(() -> table.editor().create(columns(30_000), TableOptions.defaults()))
                .isInstanceOf(StaffaException.class)
                .hasMessageContaining("A table may have 24000 columns and struct fields, not 30000");
    }

    @Test
    void anAppendCannotWidenOnePastIt() {
        IdTable.write(table.editor().create(IdTable.SCHEMA, IdTable.SORTED), 1, 2);
        List<Field> wider = new ArrayList<>(columns(Limits.MAX_TABLE_COLUMNS).fields());
        wider.addAll(IdTable.SCHEMA.fields());
        assertThatThrownBy(() -> table.editor().append(Schema.of(wider))).hasMessageContaining("not 24001");
        assertThat(table.verifiedIds()).containsExactly(1L, 2L);
    }

    private static Schema columns(int count) {
        List<Field> fields = IntStream.range(0, count)
                .mapToObj(column -> Field.of("c" + column, DataType.INT))
                .toList();
        return Schema.of(fields);
    }
}
