package io.staffa.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.internal.file.StoredColumns;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SchemaLimitsTest {
    @Test
    void columnsAndNestedFieldsCountTogether() {
        List<Field> fields = new ArrayList<>(Schema.parse("m MAP<STRING, ARRAY<INT>>, s STRUCT<a INT>, g GEOMETRY")
                .fields());
        for (int stored = 5 + 2 + 6; stored < Limits.MAX_COLUMNS; stored++) {
            fields.add(Field.of("c" + stored, DataType.INT));
        }
        assertThat(new StoredColumns(Schema.of(fields)).size()).isEqualTo(Limits.MAX_COLUMNS);
        fields.add(Field.of("more", DataType.INT));
        assertThatThrownBy(() -> Schema.of(fields))
                .isInstanceOf(StaffaException.class)
                .hasMessageContaining("100000 columns and nested fields, not 100001");
    }

    @Test
    void aTypeThatDoublesAtEachLevelIsRefused() {
        assertThatThrownBy(() -> {
                    DataType type = DataType.INT;
                    for (int level = 0; level < Limits.MAX_NESTING; level++) {
                        type = DataType.struct(Schema.of(Field.of("a", type), Field.of("b", type)));
                    }
                })
                .isInstanceOf(StaffaException.class)
                .hasMessageContaining("100000 columns");
    }
}
