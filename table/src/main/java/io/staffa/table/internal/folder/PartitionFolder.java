package io.staffa.table.internal.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The name of a {@code key=value} folder, without its escapes. */
public record PartitionFolder(String key, String text) {
    private static final String HIVE_NULL = "__HIVE_DEFAULT_PARTITION__";
    private static final Pattern ESCAPE = Pattern.compile("(%\\p{XDigit}{2})++");

    /** Returns null for a name of any other form. */
    public static @Nullable PartitionFolder parse(String name) {
        int equals = name.indexOf('=');
        return equals <= 0
                ? null
                : new PartitionFolder(unescape(name.substring(0, equals)), unescape(name.substring(equals + 1)));
    }

    public static boolean isNull(String text) {
        return text.isEmpty() || text.equals(HIVE_NULL);
    }

    /** Hive escapes only ASCII, and other writers the UTF-8 of any character. A plus sign stands for itself. */
    private static String unescape(String name) {
        return ESCAPE.matcher(name)
                .replaceAll(escape -> Matcher.quoteReplacement(URLDecoder.decode(escape.group(), UTF_8)));
    }
}
