package io.staffa.tools.internal.importing.csv;

import io.staffa.format.StaffaException;
import io.staffa.tools.internal.importing.text.DatePattern;
import io.staffa.tools.internal.importing.text.NullMarkers;
import io.staffa.tools.internal.importing.text.NumberStyle;
import io.staffa.tools.internal.importing.text.Spelling;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that say how text is written. What is null is worked out from the input. */
public final class CsvOptions {
    @Option(names = "--encoding", paramLabel = "NAME", description = "Such as windows-1252. Default: UTF-8.")
    @Nullable
    Charset encoding;

    @Option(
            names = "--date-format",
            paramLabel = "PATTERN",
            converter = PatternConverter.class,
            description = "How dates are written, such as dd/MM/yyyy.")
    @Nullable
    DatePattern datePattern;

    @Option(
            names = "--decimal-mark",
            paramLabel = "point|comma",
            converter = MarkConverter.class,
            description = "Whether numbers are written as 1,234.5 or 1.234,5.")
    @Nullable
    NumberStyle numberStyle;

    @Option(
            names = "--separator",
            paramLabel = "CHAR",
            converter = SeparatorConverter.class,
            description = "The character between cells, or 'tab'.")
    @Nullable
    Character separator;

    @Option(
            names = "--quote",
            paramLabel = "CHAR|none",
            converter = QuoteConverter.class,
            description = "The character around cells, or 'none' if quotes are data.")
    @Nullable
    Quoting quote;

    @Option(
            names = "--escape",
            paramLabel = "CHAR",
            converter = CharacterConverter.class,
            description = "What stands before a quote inside quotes: the quote again, or \\ as Spark writes.")
    @Nullable
    Character escape;

    @Option(
            names = "--null",
            paramLabel = "TEXT",
            description = "A cell without quotes that is NULL in any column. Repeatable."
                    + " Default: \\N, and outside text NA, N/A, #N/A and NULL.")
    @Nullable
    List<String> nullTexts;

    @Option(
            names = "--skip-lines",
            paramLabel = "N",
            converter = CountConverter.class,
            description = "The number of lines above the table.")
    @Nullable
    Integer skipLines;

    @Option(names = "--header", description = "The first row names the columns, even if it looks like data.")
    boolean header;

    @Option(names = "--no-header", description = "The first row is data. Columns are column1, column2 and so on.")
    boolean noHeader;

    @Option(names = "--keep-empty-rows", description = "Keep rows of only empty cells, as NULLs.")
    boolean keepEmptyRows;

    @Option(
            names = "--extra-rows",
            paramLabel = "skip|keep",
            converter = ChoiceConverter.class,
            description = "What to do with rows of units, a second header, or totals and notes at the end.")
    ExtraRows.@Nullable Choice extraRows;

    int threads = Runtime.getRuntime().availableProcessors();

    /** Sets the most threads that read. */
    public void useThreads(int count) {
        threads = count;
    }

    /** Returns what is wrong if two options contradict each other. */
    public Optional<String> contradiction() {
        if (header && noHeader) {
            return Optional.of("Give only one of --header and --no-header");
        }
        if (escape != null && Quoting.NONE.equals(quote)) {
            return Optional.of("--escape works inside quotes, so it cannot go with --quote none");
        }
        if (separator != null
                && (separator == quoting().quote() || separator == quoting().escape())) {
            return Optional.of("--separator must differ from --quote and --escape");
        }
        return Optional.empty();
    }

    /** Returns the names of the options that were given. */
    public List<String> given() {
        Map<String, Boolean> given = new TreeMap<>();
        given.put("--encoding", encoding != null);
        given.put("--date-format", datePattern != null);
        given.put("--decimal-mark", numberStyle != null);
        given.put("--separator", separator != null);
        given.put("--quote", quote != null);
        given.put("--escape", escape != null);
        given.put("--null", nullTexts != null);
        given.put("--skip-lines", skipLines != null);
        given.put("--header", header);
        given.put("--no-header", noHeader);
        given.put("--keep-empty-rows", keepEmptyRows);
        given.put("--extra-rows", extraRows != null);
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

    static final class PatternConverter implements ITypeConverter<DatePattern> {
        @Override
        public DatePattern convert(String text) {
            try {
                return DatePattern.parse(text);
            } catch (StaffaException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }

    static final class MarkConverter implements ITypeConverter<NumberStyle> {
        @Override
        public NumberStyle convert(String text) {
            return switch (text) {
                case "point", "." -> NumberStyle.POINT;
                case "comma", "," -> NumberStyle.COMMA;
                default -> throw new TypeConversionException("give point or comma");
            };
        }
    }

    static final class ChoiceConverter implements ITypeConverter<ExtraRows.Choice> {
        @Override
        public ExtraRows.Choice convert(String text) {
            return switch (text) {
                case "skip" -> ExtraRows.Choice.SKIP;
                case "keep" -> ExtraRows.Choice.KEEP;
                default -> throw new TypeConversionException("give skip or keep");
            };
        }
    }

    static final class SeparatorConverter implements ITypeConverter<Character> {
        @Override
        public Character convert(String text) {
            if (text.equals("tab") || text.equals("\\t")) {
                return '\t';
            }
            if (text.length() != 1 || "\"\r\n".contains(text)) {
                throw new TypeConversionException("give one character other than a quote or a line end, or 'tab'");
            }
            return text.charAt(0);
        }
    }

    static final class CharacterConverter implements ITypeConverter<Character> {
        @Override
        public Character convert(String text) {
            if (text.length() != 1 || text.charAt(0) <= ' ') {
                throw new TypeConversionException("give one visible character");
            }
            return text.charAt(0);
        }
    }

    static final class QuoteConverter implements ITypeConverter<Quoting> {
        @Override
        public Quoting convert(String text) {
            if (text.equals("none")) {
                return Quoting.NONE;
            }
            try {
                char quote = new CharacterConverter().convert(text);
                return new Quoting(quote, quote);
            } catch (TypeConversionException e) {
                throw new TypeConversionException(e.getMessage() + ", or 'none'");
            }
        }
    }

    static final class CountConverter implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (!text.matches("[0-9]{1,9}")) {
                throw new TypeConversionException("give a number of lines, from 0");
            }
            return Integer.valueOf(text);
        }
    }
}
