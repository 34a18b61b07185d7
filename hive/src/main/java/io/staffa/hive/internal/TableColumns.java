package io.staffa.hive.internal;

import java.io.IOException;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.io.HiveFileFormatUtils;
import org.apache.hadoop.hive.ql.io.IOConstants;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.mapred.JobConf;

/** A table's columns, without its partition columns. */
record TableColumns(List<String> names, List<TypeInfo> types) {
    static TableColumns of(Properties table) {
        return parse(table.getProperty(IOConstants.COLUMNS), table.getProperty(IOConstants.COLUMNS_TYPES));
    }

    static TableColumns of(JobConf job, Path file) throws IOException {
        String names = job.get(IOConstants.SCHEMA_EVOLUTION_COLUMNS);
        if (names != null) {
            return parse(names, job.get(IOConstants.SCHEMA_EVOLUTION_COLUMNS_TYPES));
        }
        // A job that merges small files scans no table, and has the columns only in its plan.
        PartitionDesc partition = HiveFileFormatUtils.getFromPathRecursively(
                Utilities.getMapWork(job).getPathToPartitionInfo(), file, null);
        return of(partition.getTableDesc().getProperties());
    }

    /** Hive puts commas between names, unless a name holds one: then it puts NUL. */
    private static TableColumns parse(String names, String typeNames) {
        List<TypeInfo> types = TypeInfoUtils.getTypeInfosFromTypeString(typeNames);
        return new TableColumns(List.of(names.split(names.contains("\0") ? "\0" : ",", types.size())), types);
    }
}
