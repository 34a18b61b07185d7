package io.staffa.reader.internal.filter;

import io.staffa.format.BytesVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.encoding.Masks;
import io.staffa.format.internal.file.ColumnCursor;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.filter.LongRanges;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.stream.ValueList;
import io.staffa.format.internal.value.FloatCodes;
import io.staffa.format.internal.value.StoredValues;
import io.staffa.reader.internal.source.FileView;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tests the selected rows of a zone against a condition, on dictionary ids and packed values where it can. */
final class RowTests {
    private final Workspace workspace;
    private final @Nullable LongTest[] tests;
    private final @Nullable TextTest[] textTests;
    private final @Nullable CodeScreen[] screens;
    private FileView view;
    private int blocklet = -1;

    RowTests(Workspace workspace, FileView view, int nodes) {
        this.view = view;
        this.workspace = workspace;
        this.tests = new LongTest[nodes];
        this.textTests = new TextTest[nodes];
        this.screens = new CodeScreen[nodes];
    }

    void moveTo(FileView other) {
        view = other;
        blocklet = -1;
    }

    /** Rejects rows of a whole zone by a cheap test, and returns whether the rest should be read alone. */
    boolean screen(Condition condition, int[] mask) {
        if (condition instanceof Condition.InRegion test) {
            return SpatialTests.screen(test, workspace, mask);
        }
        CodeScreen screen = screens[condition.id()];
        if (screen == null) {
            screen = new CodeScreen(condition);
            screens[condition.id()] = screen;
        }
        return screen.reject(view, workspace, mask);
    }

    /** Sets the sign bit of {@code mask[i]} where the i-th selected row fails. */
    void reject(Condition condition, int[] mask) {
        if (blocklet != workspace.blocklet()) {
            blocklet = workspace.blocklet();
            Arrays.fill(tests, null);
        }
        if (condition instanceof Condition.InSet test) {
            rejectOutsideSet(test, mask);
        } else if (condition instanceof Condition.Matches test) {
            rejectMismatches(test, mask);
        } else if (condition instanceof Condition.InRegion test) {
            SpatialTests.reject(test, view, workspace, mask);
        } else if (condition instanceof Condition.Compares test) {
            ColumnPairs.reject(
                    view.read(workspace, test.left()), view.read(workspace, test.right()), test.outcomes(), mask);
        } else if (condition instanceof Condition.Any any) {
            rejectUnlessAny(any.terms(), mask);
        } else {
            for (Condition term : condition.conjuncts()) {
                reject(term, mask);
            }
        }
    }

    /** Returns about what testing a row costs, where a number costs 1. */
    int cost(Condition condition) {
        return condition.columns().stream()
                .mapToInt(column -> !view.shape().isDerived(column)
                                && view.shape().typeOf(column).kind() != TypeKind.GEOMETRY
                                && workspace.cursor(column).isStoredAsLongs()
                        ? 1
                        : 16)
                .sum();
    }

    private void rejectUnlessAny(List<Condition> terms, int[] mask) {
        int count = workspace.selection().count();
        int[] byAll = new int[count];
        int[] byTerm = new int[count];
        Masks.rejectAll(count, byAll);
        for (Condition term : terms) {
            Arrays.fill(byTerm, 0);
            reject(term, byTerm);
            for (int i = 0; i < count; i++) {
                byAll[i] &= byTerm[i];
            }
        }
        for (int i = 0; i < count; i++) {
            mask[i] |= byAll[i];
        }
    }

    private void rejectOutsideSet(Condition.InSet condition, int[] mask) {
        ColumnCursor cursor = view.cursor(workspace, condition.column());
        if (cursor == null ? !view.shape().typeOf(condition.column()).isLongBacked() : !cursor.isStoredAsLongs()) {
            TextTest text = textTests[condition.id()];
            if (text == null) {
                text = new TextTest(condition);
                textTests[condition.id()] = text;
            }
            text.reject((BytesVector) view.read(workspace, condition.column()), mask);
            return;
        }
        LongTest test = tests[condition.id()];
        if (test == null) {
            test = compile(condition, cursor);
            tests[condition.id()] = test;
        }
        if (cursor == null) {
            test.reject((LongVector) view.read(workspace, condition.column()), condition.nullMatches(), mask);
        } else if (test.isEmpty() && !condition.nullMatches()) {
            Masks.rejectAll(workspace.selection().count(), mask);
        } else if (!(test.isOneRange()
                && cursor.rejectOutside(test.low(), test.high(), condition.nullMatches(), mask))) {
            test.reject(cursor.readIdsOrLongs(), condition.nullMatches(), mask);
        }
    }

    private LongTest compile(Condition.InSet condition, @Nullable ColumnCursor cursor) {
        ValueList dictionary = cursor == null ? null : cursor.chunk().dictionary();
        if (cursor != null && dictionary != null) {
            return new LongTest(
                    dictionary.positionsOf(condition.set(), cursor.dictionaryReader()), 0, dictionary.size() - 1L);
        }
        Statistics bounds = view.blocklets().require(condition.column());
        long min = ((LongVector) bounds.mins()).longAt(blocklet);
        long max = ((LongVector) bounds.maxes()).longAt(blocklet);
        DataType type = bounds.maxes().type();
        if (cursor == null && type.kind().isFloating() && Double.isNaN(FloatCodes.value(type.kind(), max))) {
            // Widening a FLOAT keeps the order of the numbers, but not that of the NaNs among themselves.
            min = Math.min(min, FloatCodes.of(type.kind(), Double.POSITIVE_INFINITY));
            max = StoredValues.max(type);
        }
        return new LongTest(condition.set().within(min, max), min, max);
    }

    private void rejectMismatches(Condition.Matches condition, int[] mask) {
        ColumnCursor cursor = workspace.cursor(condition.column());
        ValueList dictionary = cursor.chunk().dictionary();
        LongTest test = tests[condition.id()];
        if (test == null
                && dictionary != null
                && dictionary.size() <= (long) workspace.selection().count() * workspace.zonesAhead()) {
            BytesVector entries = (BytesVector) dictionary.all(cursor.dictionaryReader());
            LongRanges ids = new LongRanges();
            for (int id = 0; id < entries.size(); id++) {
                if (condition.matches(entries, id)) {
                    ids.add(id, id);
                }
            }
            test = new LongTest(ids, 0, entries.size() - 1L);
            tests[condition.id()] = test;
        }
        if (test != null) {
            test.reject(cursor.readIdsOrLongs(), false, mask);
            return;
        }
        BytesVector values = (BytesVector) cursor.read();
        for (int i = 0; i < values.size(); i++) {
            if (mask[i] >= 0 && (values.isNull(i) || !condition.matches(values, i))) {
                mask[i] = Masks.REJECTED;
            }
        }
    }
}
