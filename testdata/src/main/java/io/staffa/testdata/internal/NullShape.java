package io.staffa.testdata.internal;

import io.staffa.testdata.Dice;
import java.util.BitSet;

/** Where a column's NULLs lie. */
public enum NullShape {
    NONE,
    FEW,
    MANY,
    CLUSTERED,
    ALL;

    public static NullShape any(Dice dice) {
        return dice.oneOf(NONE, NONE, NONE, FEW, FEW, FEW, MANY, MANY, CLUSTERED, CLUSTERED, ALL);
    }

    public BitSet rows(Dice dice, int rowCount) {
        BitSet nulls = new BitSet();
        int rarity = 1 + dice.magnitude(1500);
        boolean inCluster = dice.oneIn(2);
        for (int row = 0; row < rowCount; row++) {
            boolean rare = dice.oneIn(rarity);
            inCluster ^= rare;
            nulls.set(
                    row,
                    switch (this) {
                        case NONE -> false;
                        case FEW -> rare;
                        case MANY -> !rare;
                        case CLUSTERED -> inCluster;
                        case ALL -> true;
                    });
        }
        return nulls;
    }
}
