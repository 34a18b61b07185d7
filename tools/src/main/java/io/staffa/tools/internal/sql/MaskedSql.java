package io.staffa.tools.internal.sql;

import io.staffa.format.StaffaException;
import io.staffa.tools.internal.sql.Token.Kind;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.StringProvider;
import net.sf.jsqlparser.parser.TokenMgrException;
import net.sf.jsqlparser.statement.Statement;
import org.jspecify.annotations.Nullable;

/**
 * A statement in which each name and string is replaced by a placeholder, such as {@code t7} for token 7.
 *
 * <p>JSqlParser reads many dialects at once: it knows hundreds of keywords, and gives backslashes, dots and blank
 * lines meanings of their own. It is shown only the keywords that Staffa translates, so any other word can name a
 * column, and text stays as typed.
 */
final class MaskedSql {
    private interface Rule<T> {
        T read(CCJSqlParser parser) throws ParseException;
    }

    private static final int MAX_DEPTH = 100;
    private static final Pattern PLACEHOLDER = Pattern.compile("('?)\\bt(\\d+)\\1");

    private static final Set<String> KEYWORDS =
            words("SELECT FROM WHERE AS AND OR NOT IN IS NULL TRUE FALSE LIKE BETWEEN DISTINCT ASC DESC");
    /** Refused at once, since as names they could pass for an alias. */
    private static final Set<String> RESERVED =
            words("ALL CASE EXCEPT HAVING ILIKE INTERSECT INTO ISNULL JOIN NOTNULL QUALIFY UNION");
    /** Words that are keywords only before a string. */
    private static final Set<String> STRING_PREFIXES = words("DATE TIME TIMESTAMP TIMESTAMPTZ ESCAPE");
    /** Words that are keywords only before another token. */
    private static final Map<String, String> PAIRS = Map.of("ORDER", "BY", "GROUP", "BY", "CAST", "(");

    private static final List<String> LAST_CLAUSES = List.of("WHERE", "GROUP", "ORDER", "LIMIT");

    private final List<Token> tokens;

    MaskedSql(String sql) {
        List<Token> all = Token.split(sql);
        int end = all.size();
        while (end > 0 && all.get(end - 1).keyword().equals(";")) {
            end--;
        }
        tokens = all.subList(0, end);
    }

    Statement parse() {
        return parse(CCJSqlParser::Statement);
    }

    Expression parseCondition() {
        return parse(parser -> {
            Expression condition = parser.Expression();
            if (parser.getToken(1).kind != CCJSqlParserConstants.EOF) {
                throw new ParseException();
            }
            return condition;
        });
    }

    private <T> T parse(Rule<T> rule) {
        checkTokens();
        checkClauseOrder();
        StringJoiner masked = new StringJoiner(" ");
        for (int i = 0; i < tokens.size(); i++) {
            masked.add(mask(i));
        }
        CCJSqlParser parser = new CCJSqlParser(new StringProvider(masked.toString())).withAllowComplexParsing(false);
        try {
            return rule.read(parser);
        } catch (ParseException | TokenMgrException e) {
            throw syntaxError(masked.toString(), parser.token.next);
        }
    }

    /** Returns the token that a placeholder, with or without its quotes, stands for. */
    Token token(String placeholder) {
        Matcher matcher = PLACEHOLDER.matcher(placeholder);
        if (!matcher.matches()) {
            throw unsupported(placeholder);
        }
        return token(matcher);
    }

    /** Returns the alias that a placeholder stands for, which is one name. */
    String alias(String placeholder) {
        Token alias = token(placeholder);
        if (alias.kind() == Kind.PATH) {
            throw new StaffaException("An alias with a dot, such as " + alias.text() + ", needs \"double quotes\"");
        }
        return alias.content();
    }

    /** Returns part of the parsed statement with its names and strings put back. */
    String restore(Object part) {
        return PLACEHOLDER
                .matcher(part.toString())
                .replaceAll(match -> Matcher.quoteReplacement(token(match).text()));
    }

    StaffaException unsupported(Object part) {
        return Unsupported.sql(restore(part));
    }

    private Token token(MatchResult placeholder) {
        return tokens.get(Integer.parseInt(placeholder.group(2)));
    }

    private void checkTokens() {
        if (tokens.isEmpty()) {
            throw new StaffaException("The SQL is empty");
        }
        int depth = 0;
        int prefixes = 0;
        for (int i = 0; i < tokens.size(); i++) {
            String word = keyword(i);
            depth += word.equals("(") ? 1 : word.equals(")") ? -1 : 0;
            prefixes = word.equals("NOT") || word.equals("-") || word.equals("+") ? prefixes + 1 : 0;
            if (depth + prefixes > MAX_DEPTH) {
                throw Unsupported.sql("Nesting more than " + MAX_DEPTH + " deep");
            }
            if (word.equals(";")) {
                throw Unsupported.sql("More than one statement");
            }
            if (word.equals("+") && keyword(i + 1).equals(")")) {
                throw Unsupported.sql("The join mark (+)");
            }
            // JSqlParser drops the inner parentheses of ROLLUP ((a, b)), which change its meaning.
            if (word.equals("ROLLUP")
                    && keyword(i + 1).equals("(")
                    && keyword(i + 2).equals("(")) {
                throw Unsupported.sql("A list in parentheses within ROLLUP");
            }
            if (word.equals("SELECT") && i > 0) {
                throw Unsupported.sql("A SELECT inside or after another statement");
            }
            if (RESERVED.contains(word)) {
                throw Unsupported.because(word + " is not supported; a column of that name needs \"double quotes\"");
            }
        }
    }

    /** JSqlParser takes these clauses in any order, and of a repeated one keeps only the last. */
    private void checkClauseOrder() {
        int previous = -1;
        for (int i = 0; i < tokens.size(); i++) {
            int clause = LAST_CLAUSES.indexOf(keyword(i));
            if (clause >= 0 && isKeyword(i)) {
                if (clause <= previous) {
                    throw Unsupported.sql(keyword(i) + " after " + LAST_CLAUSES.get(previous));
                }
                previous = clause;
            }
        }
    }

    private String mask(int position) {
        Token token = tokens.get(position);
        return switch (token.kind()) {
            case STRING, HEX -> "'t" + position + "'";
            case QUOTED, PATH -> "t" + position;
            case WORD -> isKeyword(position) ? token.keyword() : "t" + position;
            case NUMBER, SYMBOL -> token.text();
        };
    }

    private boolean isKeyword(int position) {
        String word = keyword(position);
        return KEYWORDS.contains(word)
                || (STRING_PREFIXES.contains(word) && is(position + 1, Kind.STRING))
                || (word.equals("LIMIT") && is(position + 1, Kind.NUMBER))
                || keyword(position + 1).equals(PAIRS.get(word))
                || word.equals(PAIRS.get(keyword(position - 1)));
    }

    private String keyword(int position) {
        return position >= 0 && position < tokens.size() ? tokens.get(position).keyword() : "";
    }

    private boolean is(int position, Kind kind) {
        return position < tokens.size() && tokens.get(position).kind() == kind;
    }

    private StaffaException syntaxError(String masked, net.sf.jsqlparser.parser.@Nullable Token unexpected) {
        String place = unexpected == null || unexpected.image.isEmpty()
                ? "The SQL ends too soon"
                : "The SQL is wrong or not supported at "
                        + Unsupported.shorten(restore(masked.substring(unexpected.beginColumn - 1)));
        return Unsupported.because(place);
    }

    private static Set<String> words(String text) {
        return Set.of(text.split(" ", -1));
    }
}
