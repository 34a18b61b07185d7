package io.staffa.convert.internal.importing.conversion;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.TypeKind;
import io.staffa.convert.internal.importing.source.Messages;
import io.staffa.convert.internal.importing.text.Cell;
import io.staffa.convert.internal.importing.text.CellParser;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;

/** Converts flat values that are not NULL, and refuses one that would change. */
final class FlatConversion implements Conversion.Step {
    private final DataType source;
    private final DataType target;
    private final CellParser parser;

    FlatConversion(DataType source, Field target) {
        this.source = source;
        this.target = target.type();
        this.parser = CellParser.plain(target);
    }

    @Override
    public void append(ColumnVector in, int row, ColumnVector out) {
        Object value = requireNonNull(in.value(row));
        if (value instanceof String text) {
            parser.append(new Cell().viewQuoted(text.toCharArray(), 0, text.length()), out);
            if (target.kind().isFloating()) {
                requireUnchanged(text, out);
            }
        } else {
            out.append(convert(value));
            if (target.kind().isFloating()) {
                requireUnchanged((Number) value, (Number) requireNonNull(out.value(out.size() - 1)));
            }
        }
    }

    /** Returns the value in the target's class. The vector refuses what is left of another class, or would round. */
    private Object convert(Object value) {
        TypeKind kind = target.kind();
        if (kind == TypeKind.STRING) {
            return value instanceof byte[] bytes ? Utf8.decode(bytes) : text(value);
        }
        if (value instanceof Boolean truth && kind.isInteger()) {
            return truth ? 1 : 0;
        }
        if (kind == TypeKind.BOOLEAN
                && value instanceof Number
                && value.toString().matches("[01]")) {
            return value.toString().equals("1");
        }
        Object local = value instanceof Instant instant ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC) : value;
        local = local instanceof LocalDate date ? date.atStartOfDay() : local;
        if (local instanceof LocalDateTime time && kind == TypeKind.TIMESTAMPTZ) {
            return time.toInstant(ZoneOffset.UTC);
        }
        if (local instanceof LocalDateTime time
                && kind == TypeKind.DATE
                && time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            return time.toLocalDate();
        }
        return local;
    }

    private void requireUnchanged(String text, ColumnVector out) {
        if (out.value(out.size() - 1) instanceof Number stored && Double.isFinite(stored.doubleValue())) {
            try {
                requireUnchanged(new BigDecimal(text.strip()), stored);
            } catch (NumberFormatException e) {
                throw Messages.doesNotFit(text, target);
            }
        }
    }

    /** A float equals a number if it is exactly that, or, for a decimal, prints as that. */
    private void requireUnchanged(Number value, Number stored) {
        boolean same;
        if (source.kind().isFloating()) {
            same = Double.compare(value.doubleValue(), stored.doubleValue()) == 0;
        } else {
            BigDecimal exact = new BigDecimal(value.toString());
            same = exact.compareTo(new BigDecimal(stored.doubleValue())) == 0
                    || (exact.scale() > 0 && exact.compareTo(new BigDecimal(text(stored))) == 0);
        }
        if (!same) {
            throw Messages.doesNotFit(text(value), target);
        }
    }

    private static String text(Object value) {
        if (value instanceof Double number) {
            return NumberOutput.toString(number, true);
        }
        if (value instanceof Float number) {
            return NumberOutput.toString(number, true);
        }
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
    }
}
