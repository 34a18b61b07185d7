package io.staffa.tools.internal.sql;

import io.staffa.format.Field;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import org.jspecify.annotations.Nullable;

/**
 * A call of an {@code ST_} function.
 *
 * @param name in lower case
 * @param text the whole call, with its names as they were typed
 */
record SpatialCall(String name, List<? extends Expression> arguments, String text, Operands operands) {
    /** Returns the call that an expression is, or null if it is anything else. */
    static @Nullable SpatialCall of(Expression expression, Operands operands) {
        if (!(Operands.withoutParentheses(expression) instanceof Function call)) {
            return null;
        }
        String name = operands.sql().token(call.getName()).content().toLowerCase(Locale.ROOT);
        if (!name.startsWith("st_")) {
            return null;
        }
        List<? extends Expression> arguments = Objects.requireNonNullElse(call.getParameters(), List.<Expression>of());
        // A modifier, such as DISTINCT, makes the call print differently.
        if (!call.toString().equals(call.getName() + "(" + arguments + ")")) {
            throw operands.sql().unsupported(call);
        }
        return new SpatialCall(name, arguments, operands.sql().restore(call), operands);
    }

    void requireArguments(int count) {
        if (arguments.size() != count) {
            throw wrong("it takes " + count + (count == 1 ? " argument" : " arguments"));
        }
    }

    /** Returns which of the first two arguments is the column. The other is to be a shape. */
    int columnSide() {
        if (Operands.isColumn(arguments.get(0)) == Operands.isColumn(arguments.get(1))) {
            throw tooGeneral("it takes one GEOMETRY column and one shape, such as ST_Point(2.35, 48.85)");
        }
        return Operands.isColumn(arguments.get(0)) ? 0 : 1;
    }

    Field column(int position) {
        if (!Operands.isColumn(arguments.get(position))) {
            throw tooGeneral("argument " + (position + 1) + " must be a GEOMETRY column");
        }
        Field column = operands.column(arguments.get(position));
        if (column.type().kind() != TypeKind.GEOMETRY) {
            throw wrong("column \"" + column.name() + "\" is " + column.type() + ", and not GEOMETRY");
        }
        return column;
    }

    double number(int position) {
        if (!Operands.isNumber(arguments.get(position))) {
            throw tooGeneral("argument " + (position + 1) + " must be a number");
        }
        return operands.number(arguments.get(position)).doubleValue();
    }

    StaffaException wrong(String reason) {
        return new StaffaException("Cannot run " + Unsupported.shorten(text) + ": " + reason);
    }

    /** As {@link #wrong}, for a use that DuckDB may take. */
    Unsupported tooGeneral(String reason) {
        return Unsupported.because("Cannot run " + Unsupported.shorten(text) + ": " + reason);
    }
}
