package io.staffa.writer.internal.chunk;

import static java.util.Objects.requireNonNull;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.internal.sort.LongInterner;
import io.staffa.format.internal.sort.Ranks;
import io.staffa.format.internal.stream.Recipe;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Picks the smallest form of each of one column's chunks, judging by samples. */
final class FormChooser {
    /** An indirect form of numbers is slower to read, so it must be at most this share of the direct one. */
    private static final double WORTHWHILE = 0.8;

    /** A lookup reads a dictionary's pages as well, so one of numbers counts this many times its size. */
    private static final double DICTIONARY_HANDICAP = 1.25;

    /** Filters and grouping are faster on ids, so a dictionary of text may be this much larger. */
    private static final double BENEFIT_OF_IDS = 1.05;

    /** A mapped column reads another as well, which takes about this many times as long as decoding coded numbers. */
    private static final double MAPPING_TIME = 1.5;

    /** About what a dictionary's first page takes besides its values. */
    private static final int PAGE_OVERHEAD = 10;

    private static final int SAMPLED_PAIRS = 1280;

    /** With this many rows per distinct string, a dictionary wins without a contest. */
    private static final int CLEARLY_REPETITIVE = 16;

    private static final int CHUNKS_PER_CONTEST = 8;

    private final TextPlanner text = new TextPlanner(/* sorted= */ false);
    private final TextPlanner entries = new TextPlanner(/* sorted= */ true);
    private final NumberPlanner numbers = new NumberPlanner();
    private final LongVector ids = new LongVector(DataType.BIGINT);
    private boolean mayCode;

    /** After text has lost as a dictionary, the next chunks only try again if a smaller share of their sample is distinct. */
    private int chunksUntilContest;

    private double losingShare;

    /** Creates a chooser. A column group's records cannot be coded. */
    FormChooser(boolean isInGroup) {
        mayCode = !isInGroup;
        if (isInGroup) {
            text.keepValuesApart();
        }
    }

    void hurry() {
        mayCode = false;
        text.hurry();
        entries.hurry();
    }

    ChunkForm withoutDictionary(BytesVector values) {
        return ChunkForm.values(values, text.plan(values));
    }

    ChunkForm choose(ColumnVector values, Hints hints) {
        if (values.size() == 0) {
            return ChunkForm.values(values, Recipe.PLAIN);
        }
        return values instanceof BytesVector bytes
                ? chooseForBytes(bytes, hints)
                : chooseForLongs((LongVector) values, hints);
    }

    private ChunkForm chooseForLongs(LongVector values, Hints hints) {
        Candidate best = Candidate.of(ChunkForm.values(values, Recipe.PLAIN), 0);
        List<Candidate> candidates = new ArrayList<>(List.of(best));
        double limit = WORTHWHILE * best.bytes();
        if (hints.base() != null) {
            candidates.add(Candidate.of(ChunkForm.differences(values, hints.base()), 0));
        }
        boolean wantsIds = hints.isKey() || hints.keys() != null || (mayCode && numbers.considers(ChunkForm.Kind.IDS));
        int mostDistinct = (int) Math.min(
                values.size() / 2.0, wantsIds ? values.size() : Math.pow(2, limit * Byte.SIZE / values.size()));
        Ranks ranks = mostDistinct > 1 && distinctShare(values, mostDistinct) < 1
                ? Ranks.of(values, mostDistinct, ids)
                : null;
        if (ranks != null && ranks.distinct().size() > 0) {
            ChunkForm.Dictionary dictionary = new ChunkForm.Dictionary(ranks, Recipe.PLAIN);
            List<Candidate> withIds =
                    formsOf(dictionary, DICTIONARY_HANDICAP * Candidate.estimate((LongVector) ranks.distinct()), hints);
            if (hints.isKey() && WORTHWHILE * withIds.get(0).bytes() < best.bytes()) {
                return coded(withIds, withIds.get(0), hints).form();
            }
            candidates.addAll(withIds);
        }
        for (Candidate other : candidates) {
            best = other.bytes() < Math.min(limit, best.bytes()) ? other : best;
        }
        return coded(candidates, best, hints).form();
    }

    private ChunkForm chooseForBytes(BytesVector values, Hints hints) {
        int mostDistinct = values.size() * 3 / 4;
        double share = distinctShare(values, mostDistinct);
        if (share >= 1 || (chunksUntilContest-- > 0 && share > 0.95 * losingShare)) {
            return withoutDictionary(values);
        }
        // A sample without values says nothing of the next chunks.
        chunksUntilContest = share == 0 ? 0 : CHUNKS_PER_CONTEST;
        losingShare = share;
        Ranks ranks = Ranks.of(values, mostDistinct, ids);
        if (ranks == null || ranks.distinct().size() == 0) {
            return withoutDictionary(values);
        }
        BytesVector distinct = (BytesVector) ranks.distinct();
        Recipe recipe = entries.plan(distinct);
        List<Candidate> candidates = formsOf(new ChunkForm.Dictionary(ranks, recipe), PAGE_OVERHEAD, hints);
        Candidate best =
                coded(candidates, Collections.min(candidates, Comparator.comparingDouble(Candidate::bytes)), hints);
        if (distinct.size() > values.size() / CLEARLY_REPETITIVE) {
            ChunkForm direct = withoutDictionary(values);
            if (best.bytes() + entries.plannedBytes() > BENEFIT_OF_IDS * text.plannedBytes()) {
                return direct;
            }
        }
        chunksUntilContest = 0;
        return best.form();
    }

    private static List<Candidate> formsOf(ChunkForm.Dictionary dictionary, double dictionaryBytes, Hints hints) {
        Candidate own = Candidate.of(ChunkForm.ids(dictionary), dictionaryBytes);
        if (hints.keys() == null) {
            return List.of(own);
        }
        ChunkForm mapped = ChunkForm.mapped(dictionary, hints.keys());
        double price = MAPPING_TIME * hints.bitsToSave() * mapped.stored().size() / Byte.SIZE;
        return List.of(
                own, Candidate.of(mapped, dictionaryBytes + Candidate.estimate(requireNonNull(mapped.map())) + price));
    }

    private Candidate coded(List<Candidate> candidates, Candidate uncoded, Hints hints) {
        return mayCode ? numbers.best(candidates, uncoded, hints.bitsToSave()) : uncoded;
    }

    /** Returns the share of a sample that is distinct, or 1 if building a dictionary would be wasted work. */
    private static double distinctShare(ColumnVector values, int mostDistinct) {
        LongInterner seen = new LongInterner();
        int sampled = 0;
        int available = values.size() / 2;
        int[] rows = ColumnSample.scatteredPairs(Math.min(SAMPLED_PAIRS, available), available, 2);
        long[] hashes = ColumnSample.hashesOf(values, rows);
        for (int i = 0; i < rows.length && seen.size() <= mostDistinct; i++) {
            if (!values.isNull(rows[i])) {
                seen.intern(hashes[i]);
                sampled++;
            }
        }
        return seen.size() <= mostDistinct && seen.size() <= sampled * 0.99
                ? (double) seen.size() / Math.max(1, sampled)
                : 1;
    }
}
