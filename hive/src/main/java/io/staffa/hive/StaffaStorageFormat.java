package io.staffa.hive;

import java.util.Set;
import org.apache.hadoop.hive.ql.io.AbstractStorageFormatDescriptor;

/** Gives {@code STORED AS STAFFA} its meaning. Hive finds it as a service. */
public final class StaffaStorageFormat extends AbstractStorageFormatDescriptor {
    @Override
    public Set<String> getNames() {
        return Set.of("STAFFA");
    }

    @Override
    public String getInputFormat() {
        return StaffaHiveInputFormat.class.getName();
    }

    @Override
    public String getOutputFormat() {
        return StaffaHiveOutputFormat.class.getName();
    }

    @Override
    public String getSerde() {
        return StaffaSerDe.class.getName();
    }
}
