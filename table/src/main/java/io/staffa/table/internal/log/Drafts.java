package io.staffa.table.internal.log;

import io.staffa.format.Schema;
import io.staffa.reader.StaffaReader;
import io.staffa.reader.internal.FileReader;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import io.staffa.writer.internal.DefaultWriter;
import io.staffa.writer.internal.Target;
import java.util.LinkedHashSet;
import java.util.Set;

/** The files that one process writes into a table's data folder, under a writer's lease, before their commit. */
public final class Drafts {
    public static final String DATA_ENDING = ".staffa";

    private static final String COMPACTED = "-c";

    private final Log log;
    private final String writerId;
    private final Set<String> written = new LinkedHashSet<>();
    private String infix;
    private int namesGiven;

    /** The infix starts with a hyphen, and tells this process's names from those of the writer's others. */
    public Drafts(Log log, String writerId, String infix) {
        this.log = log;
        this.writerId = writerId;
        this.infix = infix;
    }

    /** Returns the id of the writer that gave a file of the data folder its name. */
    public static String writerOf(String name) {
        return name.substring(0, Math.max(0, name.indexOf('-')));
    }

    /** Returns whether a compaction gave a file of the data folder its name. */
    public static boolean isCompacted(String name) {
        return name.startsWith(writerOf(name) + COMPACTED);
    }

    /** Makes the names of new files tell that a compaction wrote them. */
    public void markAsCompaction() {
        infix = COMPACTED;
    }

    public Log log() {
        return log;
    }

    public String writerId() {
        return writerId;
    }

    public String newName(String ending) {
        String name = writerId + infix + namesGiven++ + ending;
        written.add(name);
        return name;
    }

    public StaffaWriter create(String name, Schema schema, WriterOptions options) {
        return new DefaultWriter(Target.member(log.storage(), log.dataFile(name)), schema, options);
    }

    /** Opens a file that this has written. */
    public StaffaReader open(String name) {
        return FileReader.openMember(log.storage(), log.dataFile(name));
    }

    public void discard(String name) {
        log.storage().delete(log.dataFile(name));
        written.remove(name);
    }

    /** What cannot be removed now is left for a vacuum. */
    public void discardAll() {
        written.forEach(name -> Transaction.ifPossible(() -> log.storage().delete(log.dataFile(name))));
    }
}
