package io.staffa.table.internal.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.value.StoredValues;
import io.staffa.reader.StaffaReader;
import io.staffa.reader.internal.FileReader;
import io.staffa.writer.StaffaWriter;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The named values that commits have left, such as load ids. They only grow in number, so older ones lie in a sorted file that opening a table does not read. */
public final class Marks {
    /** Starts the name of a load's mark, whose value is the version that committed it. */
    public static final String LOAD = "load:";

    /** Starts the name of a user's mark. */
    public static final String NAMED = "mark:";

    static final String ENDING = ".marks";

    private static final Schema SCHEMA = Schema.parse("name STRING NOT NULL, value STRING NOT NULL");

    private static final int MOST_CHARACTERS = 4096;

    private Marks() {}

    /** Returns a name or value after its kind, if it can be stored. */
    public static String checked(String kind, String text) {
        if (text.length() > MOST_CHARACTERS) {
            throw new StaffaException("A load id, or a mark's name or value, may have " + MOST_CHARACTERS
                    + " characters, not " + text.length());
        }
        return kind + new String(StoredValues.utf8(text), UTF_8);
    }

    static Optional<String> find(Log log, String file, String name) {
        try (StaffaReader marks = open(log, file)) {
            return marks.scan().filter(Filter.equal("name", name)).threads(1).rows().stream()
                    .findFirst()
                    .map(row -> String.valueOf(row.value(1)));
        }
    }

    /** Returns the name of a file with an old one's marks and some newer ones, or null if there are none. */
    static @Nullable String write(Drafts drafts, @Nullable String old, Map<String, String> newer) {
        if (newer.isEmpty()) {
            return old;
        }
        String name = drafts.newName(ENDING);
        try (StaffaWriter out = drafts.create(name, SCHEMA, LogFiles.OPTIONS.sortBy("name"))) {
            if (old != null) {
                try (StaffaReader marks = open(drafts.log(), old)) {
                    marks.scan()
                            .filter(Filter.not(Filter.in("name", newer.keySet().toArray())))
                            .threads(1)
                            .forEachBatch(out::write);
                }
            }
            newer.forEach(out::writeRow);
            out.commit();
        }
        return name;
    }

    static StaffaReader open(Log log, String file) {
        StaffaReader marks = FileReader.openMember(log.storage(), log.dataFile(file));
        if (!marks.schema().equals(SCHEMA)) {
            marks.close();
            LogFiles.check(false, log.dataFile(file), "it holds no marks");
        }
        return marks;
    }
}
