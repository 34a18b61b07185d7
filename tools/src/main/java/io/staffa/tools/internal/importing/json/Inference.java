package io.staffa.tools.internal.importing.json;

import io.staffa.format.StaffaException;
import io.staffa.tools.internal.importing.text.DatePattern;
import io.staffa.tools.internal.importing.text.NullMarkers;
import io.staffa.tools.internal.importing.text.NumberStyle;
import io.staffa.tools.internal.importing.text.Place;
import io.staffa.tools.internal.importing.text.Spelling;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What all the shapes of one input share. */
final class Inference {
    private static final int MAX_SHAPES = 50_000;

    final Spelling spelling;
    final List<String> notes = new ArrayList<>();
    /** Where the pass is. */
    Place place = () -> "";
    /** Whether shapes were merged, so that some have not seen all their values. */
    boolean merged;

    private int shapes;

    Inference(@Nullable DatePattern datePattern) {
        spelling = new Spelling(NumberStyle.POINT, datePattern, NullMarkers.USUAL);
    }

    void addShape() {
        if (++shapes > MAX_SHAPES) {
            throw new StaffaException("the rows have over " + MAX_SHAPES
                    + " nested fields. Declare the widest column with --schema, as a MAP or as STRING");
        }
    }

    void removeShape() {
        shapes--;
    }
}
