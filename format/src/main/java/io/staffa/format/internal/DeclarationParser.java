package io.staffa.format.internal;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** Reads the short declarations that options are written in: schemas, types, orderings and name lists. */
public final class DeclarationParser {
    private static final String PUNCTUATION = ",():<>\"";
    private static final Map<String, TypeKind> ALIASES = Map.of(
            "INTEGER",
            TypeKind.INT,
            "LONG",
            TypeKind.BIGINT,
            "REAL",
            TypeKind.FLOAT,
            "NUMERIC",
            TypeKind.DECIMAL,
            "VARCHAR",
            TypeKind.STRING,
            "TEXT",
            TypeKind.STRING,
            "BOOL",
            TypeKind.BOOLEAN,
            "BLOB",
            TypeKind.BINARY);

    private final String text;
    private final String subject;
    private int at;
    private int depth;

    public DeclarationParser(String text, String subject) {
        this.text = text;
        this.subject = subject;
    }

    /** Returns a name as it must be written to be read back. */
    public static String quote(String name) {
        return name.chars().allMatch(c -> isWordPart((char) c)) ? name : FieldPaths.quoted(name);
    }

    /** Reads comma-separated items up to the end of the text. */
    public <T> List<T> list(Supplier<T> item) {
        List<T> items = items(item);
        end();
        return items;
    }

    private <T> List<T> items(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(','));
        return items;
    }

    public Field field() {
        String name = name();
        // Hive and Spark put a colon after a struct field's name.
        accept(':');
        DataType type = type();
        if (!acceptWord("NOT")) {
            return Field.of(name, type);
        }
        if (!acceptWord("NULL")) {
            throw expected("NULL");
        }
        return Field.required(name, type);
    }

    public SortColumn sortColumn() {
        String name = column();
        return new SortColumn(name, !acceptWord("ASC") && acceptWord("DESC"));
    }

    public DataType type() {
        TypeKind kind = kind();
        if (kind == TypeKind.GEOMETRY) {
            if (!accept('(')) {
                return DataType.GEOMETRY;
            }
            DataType type = DataType.geometry(name());
            expect(')');
            return type;
        }
        if (kind.isNested()) {
            return nested(kind);
        }
        if (!accept('(')) {
            if (kind == TypeKind.DECIMAL) {
                throw expected("the digits, as in DECIMAL(12,2),");
            }
            return DataType.of(kind, kind.hasTime() ? 6 : 0, 0);
        }
        int precision = number();
        int scale = accept(',') ? number() : 0;
        expect(')');
        return DataType.of(kind, precision, scale);
    }

    private DataType nested(TypeKind kind) {
        Schemas.requireDepth(++depth);
        expect('<');
        DataType type = kind == TypeKind.STRUCT ? DataType.struct(Schema.of(items(this::field))) : type();
        if (kind == TypeKind.MAP) {
            expect(',');
            type = DataType.map(type, type());
        } else if (kind == TypeKind.ARRAY) {
            type = DataType.array(type);
        }
        expect('>');
        depth--;
        return type;
    }

    /** Reads a name, or the path of a struct field, whose quotes are left for the schema to read. */
    public String column() {
        skipSpaces();
        int start = at;
        String name = name();
        while (text.startsWith(".\"", at - 1) || text.startsWith("\".", at - 1)) {
            name();
            name = text.substring(start, at);
        }
        return name;
    }

    public String name() {
        if (!accept('"')) {
            String word = word();
            if (word.isEmpty()) {
                throw expected("a name");
            }
            return word;
        }
        StringBuilder name = new StringBuilder();
        while (true) {
            int close = text.indexOf('"', at);
            if (close < 0) {
                throw expected("a closing double quote");
            }
            name.append(text, at, close);
            at = close + 1;
            if (!text.startsWith("\"", at)) {
                return name.toString();
            }
            name.append('"');
            at++;
        }
    }

    public void expect(char punctuation) {
        if (!accept(punctuation)) {
            throw expected("'" + punctuation + "'");
        }
    }

    public void end() {
        skipSpaces();
        if (at < text.length()) {
            throw expected("a comma or the end (put a name with spaces in double quotes)");
        }
    }

    private TypeKind kind() {
        int start = at;
        String word = word().toUpperCase(Locale.ROOT);
        for (TypeKind kind : TypeKind.values()) {
            if (kind.name().equals(word) || kind == ALIASES.get(word)) {
                return kind;
            }
        }
        at = start;
        throw expected("one of the types " + Arrays.toString(TypeKind.values()));
    }

    private int number() {
        int start = at;
        try {
            return Integer.parseInt(word());
        } catch (NumberFormatException e) {
            at = start;
            throw expected("a number");
        }
    }

    private String word() {
        skipSpaces();
        int start = at;
        while (at < text.length() && isWordPart(text.charAt(at))) {
            at++;
        }
        return text.substring(start, at);
    }

    private boolean acceptWord(String keyword) {
        int start = at;
        if (word().equalsIgnoreCase(keyword)) {
            return true;
        }
        at = start;
        return false;
    }

    private boolean accept(char punctuation) {
        skipSpaces();
        boolean found = at < text.length() && text.charAt(at) == punctuation;
        at += found ? 1 : 0;
        return found;
    }

    private void skipSpaces() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
    }

    private static boolean isWordPart(char c) {
        return !Character.isWhitespace(c) && PUNCTUATION.indexOf(c) < 0;
    }

    private StaffaException expected(String what) {
        skipSpaces();
        String place = at == text.length() ? "the end" : "'" + text.substring(at) + "'";
        return new StaffaException("Cannot read the " + subject + " '" + text + "': expected " + what + " at " + place);
    }
}
