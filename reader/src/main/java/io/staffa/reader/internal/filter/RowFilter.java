package io.staffa.reader.internal.filter;

import io.staffa.format.internal.encoding.Masks;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.stream.Selection;
import io.staffa.reader.internal.source.FileView;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Narrows a zone's selection to the rows that match. Conjuncts run in order of their measured selectivity, into one
 * mask while many rows survive, and then on the survivors alone. Not thread-safe.
 */
public final class RowFilter {
    /** Below this share of survivors, picking them out of packed data beats testing every row. */
    private static final double SPARSE = 0.12;
    /** A lookup touches a zone or two, and must not pay for sampling. */
    private static final int FIRST_SAMPLED_ZONE = 2;

    private static final int SAMPLE_INTERVAL = 128;

    private final Workspace workspace;
    private final RowTests tests;
    private final double[] passRates;
    private final double[] ranks;
    private Condition[] ordered = {};
    private int zonesUntilSample = FIRST_SAMPLED_ZONE;

    public RowFilter(Workspace workspace, FileView view, int nodes) {
        this.workspace = workspace;
        this.tests = new RowTests(workspace, view, nodes);
        this.passRates = new double[nodes];
        this.ranks = new double[nodes];
    }

    /** Moves to another file of the same schema, and keeps what has been measured. */
    public void moveTo(FileView view) {
        tests.moveTo(view);
    }

    /** Applies the conjuncts whose ids are not in {@code settled}, and returns whether it had any to apply. */
    public boolean apply(Condition condition, BitSet settled) {
        Selection selection = workspace.selection();
        int[] mask = workspace.mask();
        int count = collect(condition.conjuncts(), settled);
        if (count > 1 && --zonesUntilSample < 0) {
            sample(count, mask);
        }
        sortByRank(count);
        for (int next = 0; next < count && selection.count() > 0; ) {
            Arrays.fill(mask, 0, selection.count(), 0);
            double surviving = 1;
            do {
                Condition term = ordered[next++];
                if (selection.isAll() && tests.screen(term, mask)) {
                    selection.keep(mask);
                    if (selection.count() == 0) {
                        return true;
                    }
                    Arrays.fill(mask, 0, selection.count(), 0);
                }
                tests.reject(term, mask);
                surviving *= passRates[term.id()];
            } while (next < count && surviving > SPARSE && selection.isAll());
            selection.keep(mask);
        }
        return count > 0;
    }

    /** Returns the share of sampled rows that a conjunct passed, or NaN if it was not sampled. */
    public double passRate(Condition term) {
        return ranks[term.id()] == 0 ? Double.NaN : passRates[term.id()];
    }

    /** Returns a conjunct's place in the order of evaluation, lowest first. */
    public double rank(Condition term) {
        return ranks[term.id()];
    }

    private int collect(List<Condition> terms, BitSet settled) {
        if (ordered.length < terms.size()) {
            ordered = new Condition[terms.size()];
        }
        int count = 0;
        for (int i = 0; i < terms.size(); i++) {
            if (!settled.get(terms.get(i).id())) {
                ordered[count++] = terms.get(i);
            }
        }
        return count;
    }

    private void sample(int count, int[] mask) {
        int rows = workspace.selection().count();
        for (int i = 0; i < count; i++) {
            Arrays.fill(mask, 0, rows, 0);
            tests.reject(ordered[i], mask);
            double rate = (double) Masks.countSurvivors(mask, rows) / rows;
            passRates[ordered[i].id()] = rate;
            ranks[ordered[i].id()] = tests.cost(ordered[i]) / (1.001 - rate);
        }
        zonesUntilSample = SAMPLE_INTERVAL;
    }

    private void sortByRank(int count) {
        for (int i = 1; i < count; i++) {
            Condition term = ordered[i];
            int at = i;
            for (; at > 0 && rank(ordered[at - 1]) > rank(term); at--) {
                ordered[at] = ordered[at - 1];
            }
            ordered[at] = term;
        }
    }
}
