package io.staffa.hive;

import io.staffa.format.StaffaException;
import io.staffa.hadoop.TableGuard;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.apache.hadoop.hive.ql.hooks.PrivateHookContext;
import org.apache.hadoop.hive.ql.hooks.WriteEntity;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Partition;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.HiveOperation;
import org.apache.hadoop.hive.ql.plan.LoadTableDesc;
import org.apache.hadoop.hive.ql.plan.MoveWork;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * Refuses a statement that would add or remove files in a Staffa table, before any of it runs. The output format cannot:
 * Hive loads, truncates, and overwrites with no rows, all without calling it.
 */
public final class StaffaWriteHook implements ExecuteWithHookContext {
    /** Adds the hook to this thread's session, and to the statement being compiled, whose hooks Hive reads later. */
    static void install() {
        Hive hive = Hive.getThreadLocal();
        SessionState session = SessionState.get();
        if (hive != null) {
            addTo(hive.getConf());
        }
        if (session != null) {
            addTo(session.getConf());
        }
    }

    private static void addTo(HiveConf settings) {
        String hooks = settings.getVar(HiveConf.ConfVars.PRE_EXEC_HOOKS);
        String name = StaffaWriteHook.class.getName();
        if (!hooks.contains(name)) {
            settings.setVar(HiveConf.ConfVars.PRE_EXEC_HOOKS, hooks.isBlank() ? name : name + "," + hooks);
        }
    }

    @Override
    public void run(HookContext context) throws HiveException, IOException {
        TableGuard guard = new TableGuard(context.getConf());
        try {
            check(guard, context);
        } catch (StaffaException refused) {
            if (context instanceof PrivateHookContext compiled) {
                removeStaging(guard, compiled);
            }
            throw refused;
        }
    }

    private static void check(TableGuard guard, HookContext context) throws HiveException, IOException {
        HiveConf settings = context.getConf();
        HiveOperation operation = context.getQueryPlan().getOperation();
        if (operation == HiveOperation.TRUNCATETABLE) {
            for (WriteEntity output : context.getOutputs()) {
                if (output.getPartition() != null) {
                    guard.checkWrite(output.getPartition().getDataLocation());
                } else if (output.getTable() != null) {
                    checkTable(guard, settings, output.getTable(), Map.of());
                }
            }
        }
        for (Task<?> task : tasks(context)) {
            if (!(task.getWork() instanceof MoveWork move)) {
                continue;
            }
            if (move.getLoadFileWork() != null) {
                Path target = move.getLoadFileWork().getTargetDir();
                guard.checkWrite(target.getFileSystem(settings).makeQualified(target));
            }
            LoadTableDesc load = move.getLoadTableWork();
            if (load == null) {
                continue;
            }
            if (operation == HiveOperation.LOAD && !move.isSrcLocal()) {
                // Such a load moves its files away.
                guard.checkWrite(load.getSourcePath());
            }
            Table table = Hive.get(settings).getTable(load.getTable().getTableName(), false);
            if (table != null) {
                checkTable(guard, settings, table, load.getPartitionSpec());
            }
        }
    }

    /** Which dynamic partitions get rows is not known yet, so all that could are checked. */
    private static void checkTable(TableGuard guard, HiveConf settings, Table table, Map<String, String> partition)
            throws HiveException {
        if (table.getDataLocation() != null) {
            guard.checkWrite(table.getDataLocation());
        }
        if (table.isPartitioned() && StaffaSerDe.class.getName().equals(table.getSerializationLib())) {
            Map<String, String> fixed = new HashMap<>(partition);
            fixed.values().removeIf(Objects::isNull);
            for (Partition candidate : Hive.get(settings).getPartitions(table, fixed)) {
                guard.checkWrite(candidate.getDataLocation());
            }
        }
    }

    /** Compiling made folders to stage in. Hive would leave their parents, and a stray folder stops a table's readers. */
    private static void removeStaging(TableGuard guard, PrivateHookContext context) throws IOException {
        for (Path staging : context.getContext().getFsScratchDirs().values()) {
            if (guard.covers(staging)) {
                FileSystem fileSystem = staging.getFileSystem(context.getConf());
                fileSystem.delete(staging, true);
                removeEmptyFolders(fileSystem, staging.getParent());
            }
        }
    }

    /** It stops at the table, whose folder holds the log. */
    private static void removeEmptyFolders(FileSystem fileSystem, Path deepest) throws IOException {
        for (Path path = deepest;
                fileSystem.exists(path) && fileSystem.listStatus(path).length == 0;
                path = path.getParent()) {
            fileSystem.delete(path, false);
        }
    }

    private static Set<Task<?>> tasks(HookContext context) {
        Set<Task<?>> tasks = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Task<?>> waiting = new ArrayDeque<>(context.getQueryPlan().getRootTasks());
        while (!waiting.isEmpty()) {
            Task<?> task = waiting.pop();
            if (tasks.add(task) && task.getDependentTasks() != null) {
                waiting.addAll(task.getDependentTasks());
            }
        }
        return tasks;
    }
}
