package io.staffa.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class DeclarationsTest {
    @Test
    void aSchemaReadsBackFromItsText() {
        Schema schema = Schema.parse("id bigint not null, \"a \"\"b\"\", c\" Decimal(12, 2),größe TIMESTAMP(9)");
        assertThat(schema.fields())
                .containsExactly(
                        Field.required("id", DataType.BIGINT),
                        Field.of("a \"b\", c", DataType.decimal(12, 2)),
                        Field.of("größe", DataType.timestamp(9)));
        assertThat(Schema.parse(schema.toString())).isEqualTo(schema);
    }

    @Test
    void orderingsAndIndexesTakeQuotedNames() {
        assertThat(SortColumn.parseList("a, \"b c\" desc, d ASC"))
                .containsExactly(SortColumn.ascending("a"), SortColumn.descending("b c"), SortColumn.ascending("d"));
        assertThat(IndexSpec.parse("Inverted:a,\"b:c\"")).isEqualTo(new IndexSpec("inverted", List.of("a", "b:c")));
    }

    @Test
    void mistakesSayWhatWasExpected() {
        assertThatThrownBy(() -> Schema.parse("a INT, A STRING")).hasMessageContaining("same name");
        assertThatThrownBy(() -> Schema.parse("city name STRING"))
                .hasMessageContaining("one of the types")
                .hasMessageContaining("'name STRING'");
        assertThatThrownBy(() -> DataType.parse("DECIMAL(39,0)")).hasMessageContaining("1 to 38");
        assertThatThrownBy(() -> DataType.parse("DECIMAL")).hasMessageContaining("DECIMAL(12,2)");
    }
}
