package io.staffa.tools.internal;

import io.staffa.convert.Importer;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;

/** Words the libraries' messages for the command. They advise a method, as in {@code Importer.dateFormat}, and it an option. */
public final class CommandWording {
    private static final Pattern SETTER = Pattern.compile("(?<![\\w/.\"'])(?:Importer|Exporter)\\.([a-z][A-Za-z]*)");

    private CommandWording() {}

    /** Returns a message as it is shown on a terminal. */
    public static String of(String message) {
        String text = message.replace("the system property java.io.tmpdir", "JAVA_OPTS=-Djava.io.tmpdir=FOLDER");
        return TerminalText.escape(SETTER.matcher(text).replaceAll(found -> option(found.group(1), found.group())));
    }

    /** What names no method, such as a file called {@code Importer.csv}, stays. */
    private static String option(String method, String text) {
        if (Arrays.stream(Importer.class.getMethods()).map(Method::getName).noneMatch(method::equals)) {
            return text;
        }
        return method.equals("nullText")
                ? "--null"
                : "--" + method.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
    }
}
