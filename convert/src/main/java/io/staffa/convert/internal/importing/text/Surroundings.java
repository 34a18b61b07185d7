package io.staffa.convert.internal.importing.text;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a whole input shows of how it writes numbers, where one column leaves that open.
 *
 * @param shown the styles that its columns show beyond doubt
 * @param separator what lies between its cells, which hints at the locale that wrote it
 * @param hasBareNumbers whether some column has numbers without quotes
 */
public record Surroundings(Set<NumberStyle> shown, char separator, boolean hasBareNumbers) {
    /** For a column that stands alone. */
    public static final Surroundings NONE = new Surroundings(Set.of(), ',', false);

    public static Surroundings of(List<ColumnProfile> columns, char separator) {
        boolean bare = columns.stream().anyMatch(ColumnProfile::hasBareNumbers);
        Set<NumberStyle> shown = columns.stream()
                .filter(column -> !(bare && column.quotedCode() != null))
                .map(ColumnProfile::shownStyle)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        return new Surroundings(shown, separator, bare);
    }
}
