package io.staffa.table.internal.folder;

import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.StaffaException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the values in {@code key=value} folder names. A column gets the first type that loses none of them. */
public final class PartitionValues {
    /** A leading zero or plus sign marks an identifier, which stays text. */
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9][0-9]*)(\\.[0-9]+)?");

    private PartitionValues() {}

    public static DataType typeOf(Collection<String> all) {
        List<String> texts =
                all.stream().filter(text -> !PartitionFolder.isNull(text)).toList();
        if (texts.isEmpty()) {
            return DataType.STRING;
        }
        if (texts.stream().allMatch(text -> NUMBER.matcher(text).matches())) {
            return numberType(texts.stream().map(BigDecimal::new).toList());
        }
        if (texts.stream().allMatch(text -> text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
            return DataType.BOOLEAN;
        }
        return Stream.of(DataType.DATE, DataType.TIME, DataType.TIMESTAMP, DataType.timestamp(9))
                .filter(type -> holds(type, texts))
                .findFirst()
                .orElse(DataType.STRING);
    }

    public static @Nullable Object parse(String text, DataType type) {
        if (PartitionFolder.isNull(text)) {
            return null;
        }
        ColumnVector value = ColumnVector.of(type);
        value.append(
                switch (type.kind()) {
                    case BOOLEAN -> Boolean.valueOf(text);
                    case BIGINT, DOUBLE, DECIMAL -> new BigDecimal(text);
                    case DATE -> LocalDate.parse(text);
                    case TIME -> LocalTime.parse(text);
                    case TIMESTAMP -> LocalDateTime.parse(text.replace(' ', 'T'));
                    default -> text;
                });
        return value.value(0);
    }

    private static DataType numberType(List<BigDecimal> numbers) {
        int scale = numbers.stream().mapToInt(BigDecimal::scale).max().orElse(0);
        if (scale == 0
                && numbers.stream().allMatch(number -> number.unscaledValue().bitLength() < Long.SIZE)) {
            return DataType.BIGINT;
        }
        if (scale > 0
                && numbers.stream()
                        .allMatch(number -> number.precision() <= DataType.MAX_PRECISION
                                && BigDecimal.valueOf(number.doubleValue()).compareTo(number) == 0)) {
            return DataType.DOUBLE;
        }
        int wholeDigits = numbers.stream()
                .mapToInt(number -> number.precision() - number.scale())
                .max()
                .orElse(0);
        return Math.max(0, wholeDigits) + scale <= DataType.MAX_PRECISION
                ? DataType.decimal(DataType.MAX_PRECISION, scale)
                : DataType.STRING;
    }

    private static boolean holds(DataType type, List<String> texts) {
        try {
            texts.forEach(text -> parse(text, type));
            return true;
        } catch (DateTimeParseException | StaffaException e) {
            return false;
        }
    }
}
