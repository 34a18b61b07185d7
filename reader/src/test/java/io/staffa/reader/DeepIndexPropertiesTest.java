package io.staffa.reader;

import static io.staffa.reader.TestFiles.checking;
import static io.staffa.testdata.Dataset.row;

import io.staffa.format.Filter;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Each file-wide index, alone in its file, answers rightly from a tree of three levels. */
class DeepIndexPropertiesTest extends SeededCases {
    /** Even without its NULLs, more than 64 leaves of 4,096 entries. */
    private static final int ROWS = 285_000;

    private static final int KEYS = 200_000;
    private static final List<String> INDEXES = List.of("hash:a", "treemap:a", "treap:a", "treap:a,b");

    @Property(tries = 1)
    void onNumbers(@ForAll("seeds") long seed) {
        check(seed, "BIGINT", key -> (key - KEYS / 2) * 90_000_000_000_007L, 2);
    }

    @Property(tries = 1)
    void onLongStringsThatDifferOnlyAtTheirEnds(@ForAll("seeds") long seed) {
        String prefix = "shelf/".repeat(12);
        check(seed, "STRING", key -> prefix + key + (key % 1000 == 1 ? "x".repeat(5000) : ""), 1);
    }

    private void check(long seed, String type, IntFunction<Object> valueOfKey, int rounds) {
        Dice dice = new Dice(seed);
        List<Object> hot =
                List.of(0, KEYS / 2, KEYS - 1).stream().map(valueOfKey::apply).toList();
        int ranks = dice.oneOf(50, 5000, 1_000_000);
        Dataset rows = Dataset.generate("id INT NOT NULL, a " + type + ", b INT", ROWS, i -> {
            Object key = dice.oneIn(4) ? dice.pick(hot) : valueOfKey.apply(dice.below(KEYS));
            return row(i, dice.oneIn(30) ? null : key, dice.oneIn(30) ? null : dice.below(ranks));
        });
        Map<String, StaffaReader> readers = new LinkedHashMap<>();
        try {
            checking("-Dstaffa.case=" + seed + ": " + rows, () -> {
                for (String index : INDEXES) {
                    WriterOptions options =
                            WriterOptions.defaults().index(index).memoryBudget(dice.oneOf(2L << 20, 1L << 28));
                    Path file = TestFiles.write(folder.resolve("file" + readers.size()), rows, options);
                    readers.put(index, StaffaReader.open(file));
                }
                query(dice, rows, readers, dice.pick(hot), rounds);
            });
        } finally {
            readers.values().forEach(StaffaReader::close);
        }
    }

    private static void query(Dice dice, Dataset rows, Map<String, StaffaReader> readers, Object hot, int rounds) {
        List<Execution> executions = new ArrayList<>();
        readers.forEach((index, reader) ->
                executions.add(new Execution(index, reader, Plan.INDEX, Execution.anyThreads(dice))));
        for (Filter filter : List.of(Filter.equal("a", hot), Filter.isNull("a"))) {
            RowChecks.assertRows(executions, Query.filter(filter), rows);
        }
        IndexQueries queries = new IndexQueries(dice, rows, List.of("a", "b"));
        for (int round = 0; round < rounds; round++) {
            for (IndexQueries.Shape shape : IndexQueries.Shape.values()) {
                queries.check(shape, executions);
            }
        }
    }
}
