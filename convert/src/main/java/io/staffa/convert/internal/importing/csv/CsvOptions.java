package io.staffa.convert.internal.importing.csv;

import io.staffa.convert.ProgressListener;
import io.staffa.convert.internal.importing.text.DatePattern;
import io.staffa.convert.internal.importing.text.NullMarkers;
import io.staffa.convert.internal.importing.text.NumberStyle;
import io.staffa.convert.internal.importing.text.Spelling;
import io.staffa.format.StaffaException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The options that say how text is written. What is null is worked out from the input. */
public final class CsvOptions {
    public @Nullable Charset encoding;
    public @Nullable DatePattern datePattern;
    public @Nullable NumberStyle numberStyle;
    public @Nullable Character separator;
    public @Nullable Quoting quote;
    public @Nullable Character escape;
    public @Nullable List<String> nullTexts;
    public @Nullable Integer skipLines;
    public boolean header;
    public boolean noHeader;
    public boolean keepEmptyRows;
    public ExtraRows.@Nullable Choice extraRows;
    public int threads = Runtime.getRuntime().availableProcessors();
    public ProgressListener progress = ProgressListener.NONE;

    /** Refuses options that contradict each other. */
    public void requireConsistent() {
        if (header && noHeader) {
            throw new StaffaException("Give only one of Importer.header and Importer.noHeader");
        }
        if (escape != null && Quoting.NONE.equals(quote)) {
            throw new StaffaException("Importer.escape works inside quotes, so it cannot go with Importer.quote none");
        }
        if (separator != null
                && (separator == quoting().quote() || separator == quoting().escape())) {
            throw new StaffaException("Importer.separator must differ from Importer.quote and Importer.escape");
        }
    }

    /** Returns the names of the options that were given. */
    public List<String> given() {
        Map<String, Boolean> given = new TreeMap<>();
        given.put("Importer.encoding", encoding != null);
        given.put("Importer.dateFormat", datePattern != null);
        given.put("Importer.decimalMark", numberStyle != null);
        given.put("Importer.separator", separator != null);
        given.put("Importer.quote", quote != null);
        given.put("Importer.escape", escape != null);
        given.put("Importer.nullText", nullTexts != null);
        given.put("Importer.skipLines", skipLines != null);
        given.put("Importer.header", header);
        given.put("Importer.noHeader", noHeader);
        given.put("Importer.keepEmptyRows", keepEmptyRows);
        given.put("Importer.extraRows", extraRows != null);
        given.values().removeIf(present -> !present);
        return List.copyOf(given.keySet());
    }

    public Charset encoding() {
        return Objects.requireNonNullElse(encoding, StandardCharsets.UTF_8);
    }

    public Spelling spelling() {
        return new Spelling(numberStyle, datePattern, nulls());
    }

    NullMarkers nulls() {
        return nullTexts == null ? NullMarkers.USUAL : new NullMarkers(nullTexts);
    }

    /** Returns the quoting to try first. */
    Quoting quoting() {
        Quoting doubled = Objects.requireNonNullElse(quote, Quoting.RFC_4180);
        return escape == null ? doubled : new Quoting(doubled.quote(), escape);
    }

    boolean leavesQuoteOpen() {
        return quote == null && escape == null;
    }

    boolean leavesEscapeOpen() {
        return escape == null && !Quoting.NONE.equals(quote);
    }
}
