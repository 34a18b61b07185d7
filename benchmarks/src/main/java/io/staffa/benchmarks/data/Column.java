package io.staffa.benchmarks.data;

import java.util.List;

/** The 16 columns of TPC-H lineitem. Decimals are held as hundredths, dates as epoch days. */
public enum Column {
    ORDER_KEY("l_orderkey", Type.INT64),
    PART_KEY("l_partkey", Type.INT64),
    SUPPLIER_KEY("l_suppkey", Type.INT64),
    LINE_NUMBER("l_linenumber", Type.INT32),
    QUANTITY("l_quantity", Type.DECIMAL),
    EXTENDED_PRICE("l_extendedprice", Type.DECIMAL),
    DISCOUNT("l_discount", Type.DECIMAL),
    TAX("l_tax", Type.DECIMAL),
    RETURN_FLAG("l_returnflag", Type.STRING),
    LINE_STATUS("l_linestatus", Type.STRING),
    SHIP_DATE("l_shipdate", Type.DATE),
    COMMIT_DATE("l_commitdate", Type.DATE),
    RECEIPT_DATE("l_receiptdate", Type.DATE),
    SHIP_INSTRUCTIONS("l_shipinstruct", Type.STRING),
    SHIP_MODE("l_shipmode", Type.STRING),
    COMMENT("l_comment", Type.STRING);

    /** How a column's values are typed in every format. */
    public enum Type {
        INT64,
        INT32,
        DECIMAL,
        DATE,
        STRING
    }

    public static final List<Column> ALL = List.of(values());

    private final String columnName;
    private final Type type;

    Column(String columnName, Type type) {
        this.columnName = columnName;
        this.type = type;
    }

    public static List<String> names(List<Column> columns) {
        return columns.stream().map(Column::columnName).toList();
    }

    public String columnName() {
        return columnName;
    }

    public Type type() {
        return type;
    }

    /** Returns the column's place in the table, from 0. */
    @SuppressWarnings("EnumOrdinal") // The constants are declared in table order.
    public int position() {
        return ordinal();
    }

    public boolean isString() {
        return type == Type.STRING;
    }

    /** Returns a number's share of a row checksum. */
    public long checksum(long value) {
        return (2L * position() + 1) * value;
    }

    /** Returns a string's share of a row checksum; every byte counts. */
    public long checksum(byte[] bytes, int start, int length) {
        long hash = 0;
        for (int i = start; i < start + length; i++) {
            hash = 31 * hash + bytes[i];
        }
        return checksum(hash);
    }
}
