package io.staffa.convert.internal.importing.source;

import java.util.List;
import java.util.stream.Stream;

/**
 * A column or struct field of a source that some of its input lacks, and that is read as NULL there.
 *
 * @param place a file or row that lacks it
 * @param path the column's name, and then those of the fields
 */
public record Gap(String place, List<String> path) {
    public Gap(String place, String name) {
        this(place, List.of(name));
    }

    /** Returns this gap as seen from outside the struct that has it. */
    public Gap within(String struct) {
        return new Gap(place, Stream.concat(Stream.of(struct), path.stream()).toList());
    }
}
