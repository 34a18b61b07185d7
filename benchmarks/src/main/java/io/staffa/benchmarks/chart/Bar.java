package io.staffa.benchmarks.chart;

import java.util.Locale;

/**
 * One comparison.
 *
 * @param lead the peer's figure over Staffa's, so that above 1 is better
 */
record Bar(String label, Measure measure, double lead) {
    /** Times that differ by less than this factor are within the noise of a shared machine. */
    static final double TIE = 1.2;

    enum Measure {
        TIME,
        SIZE
    }

    enum Outcome {
        WIN,
        TIE,
        LOSS
    }

    Outcome outcome() {
        if (lead == 1 || (measure == Measure.TIME && factor() < TIE)) {
            return Outcome.TIE;
        }
        return lead > 1 ? Outcome.WIN : Outcome.LOSS;
    }

    String caption() {
        if (measure == Measure.SIZE) {
            return String.format(
                    Locale.ROOT, "%.0f%% %s", Math.abs(1 / lead - 1) * 100, lead >= 1 ? "smaller" : "larger");
        }
        String speed = lead >= 1 ? "faster" : "slower";
        return outcome() == Outcome.TIE
                ? String.format(Locale.ROOT, "tie: %.2f× %s", factor(), speed)
                : String.format(Locale.ROOT, "%.1f× %s", factor(), speed);
    }

    private double factor() {
        return Math.max(lead, 1 / lead);
    }
}
