package io.staffa.table.internal.log;

import io.staffa.format.Schema;
import io.staffa.format.internal.Workers;
import io.staffa.reader.StaffaReader;
import io.staffa.reader.internal.FileReader;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import io.staffa.writer.internal.DefaultWriter;
import io.staffa.writer.internal.SpareBlocklets;
import io.staffa.writer.internal.Target;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The files that one process writes into a table's data folder, under a writer's lease, before their commit. */
public final class Drafts {
    public static final String DATA_ENDING = ".staffa";

    /** What a file's name tells of how it came about. */
    public enum Origin {
        /** Cut as the table's options asked, and left so. */
        PLANNED(""),
        /** Added to a table that was there, so that later writers may merge it. */
        APPENDED("a"),
        COMPACTED("c");

        private final String letter;

        Origin(String letter) {
            this.letter = letter;
        }

        public static Origin of(String name) {
            String rest = name.substring(name.indexOf('-') + 1);
            return rest.startsWith(APPENDED.letter)
                    ? APPENDED
                    : rest.startsWith(COMPACTED.letter) ? COMPACTED : PLANNED;
        }
    }

    private final Log log;
    private final String writerId;
    private final String tag;
    private final Origin origin;

    /** Every name given, and whether its file may exist. */
    private final Map<String, Boolean> written;

    /** The tag tells this process's names from those of the writer's others. */
    public Drafts(Log log, String writerId, String tag) {
        this(log, writerId, tag, Origin.PLANNED, new LinkedHashMap<>());
    }

    private Drafts(Log log, String writerId, String tag, Origin origin, Map<String, Boolean> written) {
        this.log = log;
        this.writerId = writerId;
        this.tag = tag;
        this.origin = origin;
        this.written = written;
    }

    /** Returns the id of the writer that gave a file of the data folder its name. */
    public static String writerOf(String name) {
        return name.substring(0, Math.max(0, name.indexOf('-')));
    }

    /** Returns the same drafts, giving names that tell of an origin. */
    public Drafts as(Origin other) {
        return new Drafts(log, writerId, tag, other, written);
    }

    public Log log() {
        return log;
    }

    public String writerId() {
        return writerId;
    }

    public String newName(String ending) {
        String name = writerId + "-" + origin.letter + written.size() + (tag.isEmpty() ? "" : "-" + tag) + ending;
        written.put(name, true);
        return name;
    }

    public StaffaWriter create(String name, Schema schema, WriterOptions options) {
        return new DefaultWriter(target(name), schema, options);
    }

    /** Creates one of several files that share their threads. */
    public StaffaWriter create(
            String name, Schema schema, WriterOptions options, Workers workers, SpareBlocklets spares) {
        return new DefaultWriter(target(name), schema, options, workers.lend(), spares);
    }

    private Target target(String name) {
        return Target.member(log.storage(), log.dataFile(name), origin == Origin.APPENDED);
    }

    /** Opens a file that this has written. */
    public StaffaReader open(String name) {
        return FileReader.openMember(log.storage(), log.dataFile(name));
    }

    public void discard(String name) {
        log.storage().delete(log.dataFile(name));
        written.put(name, false);
    }

    /** What cannot be removed now is left for a vacuum. */
    public void discardAllBut(Set<String> kept) {
        written.keySet().stream()
                .filter(name -> written.getOrDefault(name, false) && !kept.contains(name))
                .toList()
                .forEach(name -> Transaction.ifPossible(() -> discard(name)));
    }
}
