package io.staffa.table.internal.log;

import io.staffa.format.DataType;
import io.staffa.format.InvalidFileException;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.internal.bytes.Hashing;
import io.staffa.format.internal.index.bloom.BloomBits;
import io.staffa.format.storage.Storage;
import io.staffa.reader.StaffaReader;
import io.staffa.reader.internal.FileReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The Bloom filters of whole files. They are too large for the log, so those of one write lie end to
 * end in a Staffa file of words, where a probe reads one page. Thread-safe.
 */
final class FileBlooms {
    static final String ENDING = ".blooms";
    static final Schema SCHEMA = Schema.parse("word BIGINT NOT NULL");

    private static final int GROUP = BloomBits.GROUP_WORDS;
    private static final int MOST_GROUPS = 1 << 21;
    private static final int WORDS_PER_FETCH = 1 << 16;

    final LongAdder bytesRead = new LongAdder();
    final LongAdder readCalls = new LongAdder();
    private final Log log;

    /** Where one file's filters lie, as in its {@link FileEntry}. */
    record Cuts(@Nullable String file, List<Long> words) {}

    /** One file's filter, which holds one of some hashes or rules the file out. */
    private record Probe(int row, long start, int words, long[] hashes) {}

    FileBlooms(Log log) {
        this.log = log;
    }

    /** Returns the filter of a column. It is sized for distinct rows, then halved while it stays half empty. */
    static LongVector build(StaffaReader file, String column) {
        int groups = Math.min(MOST_GROUPS, Integer.highestOneBit(2 * BloomBits.groupsFor(file.rowCount()) - 1));
        long[] all = new long[GROUP * groups];
        file.scan().select(column).forEachBatch(batch -> {
            for (int row = 0; row < batch.rowCount(); row++) {
                if (!batch.column(0).isNull(row)) {
                    BloomBits.add(Hashing.of(batch.column(0), row), all, all.length);
                }
            }
        });
        long[] words = all;
        while (words.length > GROUP) {
            long[] half = halved(words);
            if (Arrays.stream(half).map(Long::bitCount).sum() > (long) half.length * Long.SIZE / 2) {
                break;
            }
            words = half;
        }
        LongVector vector = new LongVector(DataType.BIGINT);
        vector.appendLongs(words, 0, words.length);
        return vector;
    }

    /** Returns the numbers of those of some files that lack every value that a filter allows. */
    BitSet ruledOut(List<Cuts> entries, IntFunction<Map<Integer, long[]>> probesOfRow) {
        Map<String, List<Probe>> byFile = new HashMap<>();
        for (int row = 0; row < entries.size(); row++) {
            for (Map.Entry<Integer, long[]> filter : probesOfRow.apply(row).entrySet()) {
                Probe probe = probeOf(entries.get(row).words, row, filter.getKey(), filter.getValue());
                byFile.computeIfAbsent(String.valueOf(entries.get(row).file), name -> new ArrayList<>())
                        .add(probe);
            }
        }
        BitSet lacking = new BitSet();
        Call.each(
                        log.storage(),
                        log.root(),
                        List.copyOf(byFile.entrySet()),
                        (storage, file) -> ruledOut(storage, file.getKey(), file.getValue()))
                .forEach(lacking::or);
        return lacking;
    }

    private BitSet ruledOut(Storage storage, String name, List<Probe> probes) {
        BitSet lacking = new BitSet();
        read(storage, name, file -> {
            for (int first = 0, next = 0; first < probes.size(); first = next) {
                for (int words = 0; next < probes.size() && words < WORDS_PER_FETCH; next++) {
                    words += GROUP * probes.get(next).hashes.length;
                }
                test(file, probes.subList(first, next), lacking);
            }
        });
        return lacking;
    }

    /** Returns whether one of an entry's filters has exactly these words. */
    boolean holds(FileEntry entry, int filter, LongVector words) {
        Probe stored = probeOf(entry.bloomCuts(), 0, filter, new long[0]);
        if (stored.words != words.size()) {
            return false;
        }
        LongVector found = new LongVector(DataType.BIGINT);
        read(
                log.storage(),
                String.valueOf(entry.bloomFile()),
                file -> found.appendRange(
                        file.fetch(LongStream.range(stored.start, stored.start + stored.words)
                                        .toArray())
                                .column(0),
                        0,
                        stored.words));
        return Arrays.equals(found.values(), 0, found.size(), words.values(), 0, words.size());
    }

    void verify(String name) {
        read(log.storage(), name, StaffaReader::verify);
    }

    /** A hash picks its group by scaling, so in half as many it lands where two neighbours were. */
    private static long[] halved(long[] words) {
        long[] half = new long[words.length / 2];
        Arrays.setAll(half, word -> words[2 * word - word % GROUP] | words[2 * word - word % GROUP + GROUP]);
        return half;
    }

    private static void test(StaffaReader file, List<Probe> probes, BitSet lacking) {
        long[] words = file.fetch(probes.stream()
                        .flatMapToLong(probe -> Arrays.stream(probe.hashes)
                                .map(hash -> probe.start + BloomBits.firstWord(hash, probe.words)))
                        .flatMap(first -> LongStream.range(first, first + GROUP))
                        .toArray())
                .longs(0)
                .values();
        int next = 0;
        for (Probe probe : probes) {
            boolean held = false;
            for (long hash : probe.hashes) {
                long missing = 0;
                for (int word = 0; word < GROUP; word++) {
                    missing |= BloomBits.bits(hash, word) & ~words[next++];
                }
                held |= missing == 0;
            }
            if (!held) {
                lacking.set(probe.row);
            }
        }
    }

    private Probe probeOf(List<Long> cuts, int row, int filter, long[] hashes) {
        long words = filter + 1 < cuts.size() ? cuts.get(filter + 1) - cuts.get(filter) : 0;
        if (words <= 0 || words % GROUP != 0 || words > (long) GROUP * MOST_GROUPS) {
            throw new InvalidFileException(
                    InvalidFileException.Reason.DAMAGED, log.root(), "its manifest misplaces a Bloom filter", null);
        }
        return new Probe(row, cuts.get(filter), (int) words, hashes);
    }

    private void read(Storage storage, String name, Consumer<StaffaReader> work) {
        try (FileReader file = FileReader.openMember(storage, log.dataFile(name))) {
            if (!file.schema().equals(SCHEMA)) {
                throw new InvalidFileException(
                        InvalidFileException.Reason.DAMAGED, log.dataFile(name), "it holds no Bloom filters", null);
            }
            work.accept(file);
            bytesRead.add(file.ioStats().bytesRead());
            readCalls.add(file.ioStats().readCalls());
        }
    }
}
