package io.staffa.tools.internal.sql;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The names of a result's columns. */
public final class Headings {
    private Headings() {}

    /** Gives each heading that repeats a suffix, as a schema and a JSON object have each name once. */
    public static List<String> distinct(List<String> headings) {
        Set<String> taken = new HashSet<>();
        headings.forEach(heading -> taken.add(fold(heading)));
        Set<String> used = new HashSet<>();
        List<String> distinct = new ArrayList<>();
        for (String heading : headings) {
            String name = heading;
            if (!used.add(fold(name))) {
                for (int suffix = 1; !taken.add(fold(name)); suffix++) {
                    name = heading + "_" + suffix;
                }
            }
            distinct.add(name);
        }
        return distinct;
    }

    /** Returns the form in which names are compared. */
    public static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
