package io.staffa.convert.internal.importing.text;

import io.staffa.convert.internal.importing.source.Messages;

/** A value that is kept to be quoted in a message. */
record Example(String place, String value) {
    static Example of(Cell cell, Place place) {
        return new Example(place.describe(), cell.toString());
    }

    String describe(String column) {
        return place + ", column \"" + column + "\": " + Messages.show(value);
    }
}
