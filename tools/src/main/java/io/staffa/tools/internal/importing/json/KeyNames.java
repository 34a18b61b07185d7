package io.staffa.tools.internal.importing.json;

import io.staffa.tools.internal.importing.source.ColumnNames;
import io.staffa.tools.internal.importing.source.Messages;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Names columns and fields after keys, which unlike names may be empty or differ only in letter case. */
final class KeyNames {
    private KeyNames() {}

    /** Returns each key's name, in order, and notes those that differ from their key. */
    static Map<String, String> of(List<String> keys, String pathPrefix, List<String> notes) {
        Set<String> taken = new HashSet<>();
        keys.forEach(key -> taken.add(fold(key)));
        Set<String> seen = new HashSet<>();
        Map<String, String> names = new LinkedHashMap<>();
        for (String key : keys) {
            String stem = ColumnNames.orNumbered(key, names.size());
            String name = stem;
            if (key.isEmpty() || !seen.add(fold(key))) {
                for (int suffix = 1; !taken.add(fold(name)); suffix++) {
                    name = stem + "_" + suffix;
                }
                String reason = key.isEmpty() ? "is empty" : "differs from another only in letter case";
                notes.add("The key " + Messages.show(key) + " " + reason + ", so it is called \"" + pathPrefix + name
                        + "\"");
            }
            names.put(key, name);
        }
        return names;
    }

    private static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
