package io.staffa.spark.internal.read;

import io.staffa.format.Batch;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.Cast;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.GeneralScalarExpression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/** Sums, differences and products of a row's decimals, where Spark's type for each step keeps every digit of the fraction. */
public sealed interface DecimalTerm extends Serializable {
    /** The most digits that every long holds. */
    int LONG_DIGITS = 18;

    DecimalType type();

    Stream<String> columns();

    /**
     * Returns each row's unscaled value, which means nothing where a column is NULL.
     *
     * @throws ArithmeticException if one does not fit a long
     */
    long[] unscaled(Batch rows);

    /** Returns the value of a row in which no column is NULL. */
    BigDecimal exact(Batch rows, int row);

    static @Nullable DecimalTerm of(Source source, Expression expression) {
        if (expression instanceof Literal<?> literal
                && literal.value() instanceof Decimal value
                && literal.dataType() instanceof DecimalType type) {
            return type.precision() <= LONG_DIGITS
                    ? new Constant(value.toJavaBigDecimal().setScale(type.scale()), type)
                    : null;
        }
        if (expression instanceof GeneralScalarExpression call
                && List.of("+", "-", "*").contains(call.name())
                && call.children().length == 2) {
            DecimalTerm left = of(source, call.children()[0]);
            DecimalTerm right = of(source, call.children()[1]);
            return left == null || right == null
                    ? null
                    : Operation.of(call.name().charAt(0), left, right);
        }
        Source.Column column = source.comparable(expression instanceof Cast cast ? cast.expression() : expression);
        if (column == null
                || !((expression instanceof Cast cast ? cast.dataType() : column.type()) instanceof DecimalType type)) {
            return null;
        }
        DataType stored = column.stored().type();
        // Spark casts an integer to the decimal that holds any such, which for a BIGINT has 20 digits.
        boolean isExact = stored.isLongBacked()
                && stored.scale() == type.scale()
                && column.type() instanceof org.apache.spark.sql.types.NumericType
                && stored.widensTo(DataType.decimal(type.precision(), type.scale()));
        return isExact ? new Stored(column.name(), type) : null;
    }

    record Constant(BigDecimal value, DecimalType type) implements DecimalTerm {
        @Override
        public Stream<String> columns() {
            return Stream.empty();
        }

        @Override
        public long[] unscaled(Batch rows) {
            long[] values = new long[rows.rowCount()];
            Arrays.fill(values, value.unscaledValue().longValueExact());
            return values;
        }

        @Override
        public BigDecimal exact(Batch rows, int row) {
            return value;
        }
    }

    record Stored(String column, DecimalType type) implements DecimalTerm {
        @Override
        public Stream<String> columns() {
            return Stream.of(column);
        }

        @Override
        public long[] unscaled(Batch rows) {
            return Arrays.copyOf(((LongVector) rows.column(column)).values(), rows.rowCount());
        }

        @Override
        public BigDecimal exact(Batch rows, int row) {
            return BigDecimal.valueOf(((LongVector) rows.column(column)).longAt(row), type.scale());
        }
    }

    record Operation(char operator, DecimalTerm left, DecimalTerm right, DecimalType type) implements DecimalTerm {
        static @Nullable Operation of(char operator, DecimalTerm left, DecimalTerm right) {
            DecimalType a = left.type();
            DecimalType b = right.type();
            int scale = operator == '*' ? a.scale() + b.scale() : Math.max(a.scale(), b.scale());
            int digits = 1
                    + (operator == '*'
                            ? a.precision() + b.precision()
                            : scale + Math.max(a.precision() - a.scale(), b.precision() - b.scale()));
            // Past 38 digits, Spark gives up all of a fraction but its first few.
            return digits <= DataType.MAX_PRECISION || scale <= DecimalType.MINIMUM_ADJUSTED_SCALE()
                    ? new Operation(
                            operator, left, right, new DecimalType(Math.min(digits, DataType.MAX_PRECISION), scale))
                    : null;
        }

        @Override
        public Stream<String> columns() {
            return Stream.concat(left.columns(), right.columns());
        }

        @Override
        public long[] unscaled(Batch rows) {
            long[] values = left.unscaled(rows);
            long[] others = right.unscaled(rows);
            if (operator == '*') {
                for (int row = 0; row < values.length; row++) {
                    values[row] = Math.multiplyExact(values[row], others[row]);
                }
                return values;
            }
            long factor = factorOf(left);
            long otherFactor = operator == '+' ? factorOf(right) : -factorOf(right);
            for (int row = 0; row < values.length; row++) {
                values[row] = Math.addExact(
                        Math.multiplyExact(values[row], factor), Math.multiplyExact(others[row], otherFactor));
            }
            return values;
        }

        /** Spark offers arithmetic only under ANSI rules, where an overflow is an error. */
        @Override
        public BigDecimal exact(Batch rows, int row) {
            BigDecimal a = left.exact(rows, row);
            BigDecimal b = right.exact(rows, row);
            BigDecimal value = operator == '*' ? a.multiply(b) : operator == '+' ? a.add(b) : a.subtract(b);
            return Decimal.apply(value, type.precision(), type.scale()).toJavaBigDecimal();
        }

        private long factorOf(DecimalTerm operand) {
            return BigInteger.TEN.pow(type.scale() - operand.type().scale()).longValueExact();
        }
    }
}
