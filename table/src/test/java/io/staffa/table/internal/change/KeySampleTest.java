package io.staffa.table.internal.change;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeySampleTest {
    private static final Schema KEYS = Schema.parse("key BINARY");
    private static final int KEY_BYTES = 10_000;

    /** The sample's share of the budget holds ten keys. */
    @ParameterizedTest
    @CsvSource({"0, 5, 12", "3, 5, 12", "40, 40, 80"})
    void wideKeysStayWithinTheBudgetUnlessEachFileNeedsOne(int parts, int least, int most) {
        KeySample sample = new KeySample(KEYS, parts, 40 * KEY_BYTES);
        Batch key = new Batch(KEYS);
        key.appendRow((Object) new byte[KEY_BYTES]);
        for (int row = 0; row < 2000; row++) {
            sample.add(key);
        }
        assertThat(sample.rows().rowCount()).isBetween(least, most);
    }
}
