package io.staffa.benchmarks.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;

class AnswerTest {
    private static final StructType SCHEMA = StructType.fromDDL("rank INT, name STRING");

    @Test
    void onlyTiesMayChangePlaces() {
        Answer expected = answer(row(2, "a"), row(1, "b"), row(1, "c"));

        assertThat(answer(row(2, "a"), row(1, "c"), row(1, "b"))).isEqualTo(expected);
        assertThat(answer(row(1, "b"), row(2, "a"), row(1, "c"))).isNotEqualTo(expected);
        assertThat(answer(row(2, "a"), row(1, "b"), row(1, "b"))).isNotEqualTo(expected);
    }

    private static Answer answer(Row... rows) {
        return Answer.of("SELECT * FROM t\nORDER BY\n  rank DESC\nLIMIT 3\n", List.of(rows));
    }

    private static Row row(Object... values) {
        return new GenericRowWithSchema(values, SCHEMA);
    }
}
