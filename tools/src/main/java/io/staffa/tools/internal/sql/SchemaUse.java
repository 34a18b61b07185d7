package io.staffa.tools.internal.sql;

import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.TypeKind;

/** Notes whether a query's meaning rests on a part of the schema that more files in its folder could change. */
final class SchemaUse {
    private boolean unsettled;

    /** A FLOAT that widens compares and prints otherwise, and a struct may gain fields. */
    void column(Field column, Schema schema) {
        TypeKind kind = column.type().kind();
        unsettled |= kind == TypeKind.FLOAT || kind.isNested() || schema.positionOf(column.name()) >= schema.size();
    }

    void unsettle() {
        unsettled = true;
    }

    boolean isSettled() {
        return !unsettled;
    }
}
