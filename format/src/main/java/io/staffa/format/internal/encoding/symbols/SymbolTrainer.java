package io.staffa.format.internal.encoding.symbols;

import io.staffa.format.BytesVector;
import io.staffa.format.internal.sort.LongInterner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Grows a symbol table in rounds. Each round cuts the sample with the table so far, then keeps the symbols that
 * were used most and the neighbouring pairs that would be.
 */
public final class SymbolTrainer {
    private static final int ROUNDS = 12;
    private static final int SAMPLE_BYTES_PER_SYMBOL = 48;
    private static final int FEWEST_SYMBOLS = 512;
    private static final int CODE_BITS = 12;

    private SymbolTrainer() {}

    public static SymbolTable train(BytesVector sample) {
        int bytes = (int) sample.totalLength(0, sample.size());
        int capacity = Math.max(
                        FEWEST_SYMBOLS,
                        Math.min(SymbolTable.MAX_SYMBOLS, Integer.highestOneBit(bytes / SAMPLE_BYTES_PER_SYMBOL)))
                - SymbolTable.SINGLE_BYTES;
        SymbolTable table = new SymbolTable(List.of());
        long[] codes = new long[bytes];
        for (int round = 1; round <= ROUNDS; round++) {
            // Early rounds only find the commonest pairs, which a part of the sample shows.
            int stride = round <= 3 ? 8 : round <= 6 ? 3 : round <= 8 ? 2 : 1;
            table = refine(table, sample, stride, codes, capacity, round >= ROUNDS - 2 ? capacity / 16 : capacity / 4);
        }
        return table;
    }

    private record Candidate(SymbolTable.Symbol symbol, int score) {}

    private static SymbolTable refine(
            SymbolTable table, BytesVector sample, int stride, long[] codes, int capacity, int mostNew) {
        int[] uses = new int[table.size()];
        LongInterner pairs = new LongInterner();
        int[] pairUses = new int[codes.length];
        for (int row = 0; row < sample.size(); row += stride) {
            int start = sample.starts()[row];
            int count = table.matcher().parse(sample.data(), start, start + sample.lengths()[row], codes, 0);
            for (int i = 0; i < count; i++) {
                uses[(int) codes[i]]++;
                if (i > 0
                        && table.lengths[(int) codes[i - 1]] + table.lengths[(int) codes[i]]
                                <= SymbolTable.MAX_LENGTH) {
                    pairUses[pairs.intern((codes[i - 1] << CODE_BITS) | codes[i])]++;
                }
            }
        }
        List<Candidate> joined = new ArrayList<>();
        for (int id = 0; id < pairs.size(); id++) {
            if (pairUses[id] > 2) {
                int pair = (int) pairs.value(id);
                joined.add(new Candidate(
                        table.symbol(pair >>> CODE_BITS).followedBy(table.symbol(pair & ((1 << CODE_BITS) - 1))),
                        pairUses[id]));
            }
        }
        List<Candidate> candidates = new ArrayList<>(best(joined, mostNew));
        for (int code = SymbolTable.SINGLE_BYTES; code < table.size(); code++) {
            if (uses[code] > 0) {
                // Losing a symbol costs at least a code for each use, and often two.
                candidates.add(new Candidate(table.symbol(code), uses[code] * 2));
            }
        }
        return new SymbolTable(best(candidates, candidates.size()).stream()
                .map(Candidate::symbol)
                .distinct()
                .limit(capacity)
                .toList());
    }

    private static List<Candidate> best(List<Candidate> candidates, int count) {
        candidates.sort(Comparator.comparingInt(candidate -> -candidate.score));
        return candidates.subList(0, Math.min(count, candidates.size()));
    }
}
