package io.staffa.benchmarks.contender.parquet;

import io.staffa.benchmarks.data.Column;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** The table's columns as Parquet types. */
final class ParquetSchema {
    private ParquetSchema() {}

    static MessageType of(List<Column> columns) {
        return MessageTypeParser.parseMessageType(columns.stream()
                .map(column -> switch (column.type()) {
                    case INT64 -> "required int64 " + column.columnName() + ";";
                    case INT32 -> "required int32 " + column.columnName() + ";";
                    case DECIMAL -> "required int64 " + column.columnName() + " (DECIMAL(15,2));";
                    case DATE -> "required int32 " + column.columnName() + " (DATE);";
                    case STRING -> "required binary " + column.columnName() + " (STRING);";
                })
                .collect(Collectors.joining(" ", "message lineitem { ", " }")));
    }
}
