package io.staffa.testdata;

import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Schema;
import java.util.List;
import org.junit.jupiter.api.Test;

class GroupTest {
    private static final Dataset DATA = new Dataset(
            Schema.parse("id INT, s STRING, d DOUBLE"),
            List.of(
                    row(0, "b", -0.0),
                    row(1, null, null),
                    row(2, "a", Double.NaN),
                    row(3, "b", null),
                    row(4, "b", 0.0)));

    @Test
    void groupsAscendWithNullLastAndBothZerosTogether() {
        assertThat(describe(Group.by(DATA, List.of("d"))))
                .containsExactly("[0.0] [0, 4]", "[NaN] [2]", "[null] [1, 3]");
    }

    @Test
    void aSubtotalFollowsTheGroupsThatItTiesWith() {
        assertThat(describe(Group.rollup(DATA, List.of("s", "d"))))
                .containsExactly(
                        "[a, NaN] [2]",
                        "[a, null] [2]",
                        "[b, 0.0] [0, 4]",
                        "[b, null] [3]",
                        "[b, null] [0, 3, 4]",
                        "[null, null] [1]",
                        "[null, null] [1]",
                        "[null, null] [0, 1, 2, 3, 4]");
    }

    @Test
    void noRowsHaveOnlyAGrandTotal() {
        Dataset none = DATA.slice(0, 0);
        assertThat(Group.by(none, List.of("s"))).isEmpty();
        assertThat(describe(Group.rollup(none, List.of("s")))).containsExactly("[null] []");
    }

    private static List<String> describe(List<Group> groups) {
        return groups.stream()
                .map(group -> group.key() + " " + group.rows().column("id"))
                .toList();
    }
}
