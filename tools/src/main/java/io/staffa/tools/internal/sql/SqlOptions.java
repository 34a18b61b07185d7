package io.staffa.tools.internal.sql;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import java.util.ArrayList;
import java.util.List;

/** Reads the options whose values are written as in SQL. */
public final class SqlOptions {
    private SqlOptions() {}

    /** Translates what could follow WHERE. */
    public static Filter filter(String condition, Schema schema) {
        return SqlQuery.withinStack(() -> {
            MaskedSql sql = new MaskedSql(condition);
            return new WhereClause(new Operands(sql, schema, null)).translate(sql.parseCondition());
        });
    }

    /** Returns the schema's names for a list of columns and struct fields, such as {@code a, "b c", pos.x}. */
    public static List<String> columns(String list, Schema schema) {
        List<Token> tokens = Token.split(list);
        boolean alternating = tokens.size() % 2 == 1;
        for (int i = 0; i < tokens.size(); i++) {
            alternating &= i % 2 == 0
                    ? tokens.get(i).isName()
                    : tokens.get(i).keyword().equals(",");
        }
        if (!alternating) {
            throw new StaffaException("'" + Unsupported.shorten(list) + "' is not a list of columns such as a,b."
                    + " Put an unusual name in \"double quotes\"");
        }
        List<String> names = new ArrayList<>();
        for (int i = 0; i < tokens.size(); i += 2) {
            names.add(Operands.field(tokens.get(i), schema).name());
        }
        return names;
    }
}
