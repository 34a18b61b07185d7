package io.staffa.hive;

import io.staffa.format.StaffaException;
import io.staffa.hive.internal.HiveTypes;
import io.staffa.hive.internal.HiveValues;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.ObjectWritable;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Describes a table's rows to Hive, and turns the rows that Hive writes into Staffa's values. */
public final class StaffaSerDe extends AbstractSerDe {
    /** Hive creates one while it compiles any statement that names a table of this format. */
    public StaffaSerDe() {
        StaffaWriteHook.install();
    }

    @Override
    public void initialize(Configuration configuration, Properties table, @Nullable Properties partition)
            throws SerDeException {
        // The reader gives rows in the table's columns, whatever columns their partition was created with.
        super.initialize(configuration, table, null);
        try {
            getColumnTypes().forEach(HiveTypes::of);
        } catch (StaffaException e) {
            throw new SerDeException(e.getMessage(), e);
        }
    }

    @Override
    public ObjectInspector getObjectInspector() {
        List<ObjectInspector> columns = getColumnTypes().stream()
                .map(TypeInfoUtils::getStandardWritableObjectInspectorFromTypeInfo)
                .toList();
        List<String> comments = getColumnComments();
        return ObjectInspectorFactory.getStandardStructObjectInspector(
                getColumnNames(), columns, comments.size() == columns.size() ? comments : null);
    }

    /** Otherwise ALTER TABLE replaces the stored types by a placeholder. */
    @Override
    public boolean shouldStoreFieldsInMetastore(Map<String, String> table) {
        return true;
    }

    @Override
    public Class<? extends Writable> getSerializedClass() {
        return ObjectWritable.class;
    }

    @Override
    public Writable serialize(Object row, ObjectInspector inspector) throws SerDeException {
        StructObjectInspector struct = (StructObjectInspector) inspector;
        List<? extends StructField> fields = struct.getAllStructFieldRefs();
        @Nullable Object[] values = new Object[getColumnNames().size()];
        for (int i = 0; i < values.length; i++) {
            StructField field = fields.get(i);
            try {
                values[i] = HiveValues.fromHive(struct.getStructFieldData(row, field), field.getFieldObjectInspector());
            } catch (StaffaException e) {
                throw new SerDeException("Column " + getColumnNames().get(i) + " holds " + e.getMessage(), e);
            }
        }
        return new ObjectWritable(values);
    }

    @Override
    public Object deserialize(Writable row) {
        return ((ObjectWritable) row).get();
    }
}
