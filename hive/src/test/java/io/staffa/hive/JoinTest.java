package io.staffa.hive;

import static io.staffa.hive.Warehouse.HIVE;
import static io.staffa.hive.Warehouse.assertSameAsOrc;
import static io.staffa.hive.Warehouse.runOnBoth;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries that read two tables at once, so that one table's columns and filter could reach the other's reader. */
class JoinTest {
    @BeforeAll
    static void createTables() {
        HIVE.use("mr");
        // The names are those of the main table, in other places and with other values.
        runOnBoth("CREATE TABLE #_left (s STRING, id INT) CLUSTERED BY (id) SORTED BY (id) INTO 2 BUCKETS STORED AS @");
        runOnBoth(
                "CREATE TABLE #_right (id INT, m DECIMAL(9,2)) CLUSTERED BY (id) SORTED BY (id) INTO 2 BUCKETS STORED AS @");
        runOnBoth("INSERT INTO #_left SELECT v, 2999 - id FROM o WHERE id % 3 > 0");
        runOnBoth("INSERT INTO #_right SELECT t, m FROM o");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tez", "mr"})
    void joinsTwoTables(String mode) {
        HIVE.use(mode);
        HIVE.set("hive.auto.convert.join", String.valueOf(mode.equals("tez")));
        assertSameAsOrc("SELECT a.id, a.s, z.s FROM # a JOIN #_left z ON a.t = z.id WHERE a.id > 2800 AND z.s = 'v1'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tez", "mr"})
    void mergesSortedBuckets(String mode) {
        HIVE.use(mode);
        HIVE.set("hive.auto.convert.join.noconditionaltask.size", "1");
        HIVE.set("hive.disable.unsafe.external.table.operations", "false");
        HIVE.set("hive.optimize.bucketmapjoin", "true");
        HIVE.set("hive.optimize.bucketmapjoin.sortedmerge", "true");
        String query =
                "SELECT a.id, a.s, z.m FROM #_left a JOIN #_right z ON a.id = z.id WHERE a.s > 'v1' AND z.m < 900";
        assertThat(String.join("\n", HIVE.run("EXPLAIN " + query.replace("#", "st"))))
                .containsAnyOf("Merge Join Operator", "Sorted Merge Bucket Map Join")
                .doesNotContain("Reduce Output Operator", "SHUFFLE");
        assertSameAsOrc(query);
    }

    /** Tez leaves each branch's files in a subfolder. */
    @Test
    void readsWhatAUnionWrote() {
        HIVE.use("tez");
        runOnBoth(
                "CREATE TABLE #_union STORED AS @ AS SELECT id FROM o_left WHERE id < 9 UNION ALL SELECT id FROM o_right WHERE m < 9");
        List<String> expected = HIVE.run("SELECT * FROM o_union");
        for (String mode : List.of("fetch", "mr")) {
            HIVE.use(mode);
            assertThat(HIVE.run("SELECT * FROM st_union")).as(mode).isNotEmpty().isEqualTo(expected);
        }
    }

    @Test
    void samplesOneBucket() {
        HIVE.use("fetch");
        assertSameAsOrc("SELECT * FROM #_left TABLESAMPLE (BUCKET 2 OUT OF 2)");
    }

    @Test
    void readsAnEmptyTableBesideAFullOne() {
        HIVE.use("mr");
        runOnBoth("CREATE TABLE #_empty (id INT) STORED AS @");
        assertSameAsOrc("SELECT id FROM #_empty UNION ALL SELECT id FROM #_left WHERE id < 9");
    }
}
