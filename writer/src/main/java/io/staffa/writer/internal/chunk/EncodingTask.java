package io.staffa.writer.internal.chunk;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.ListVector;
import io.staffa.format.LongVector;
import io.staffa.format.internal.encoding.symbols.SymbolTable;
import io.staffa.format.internal.file.StoredColumns;
import io.staffa.format.internal.group.PackedLists;
import io.staffa.format.internal.group.Records;
import io.staffa.format.internal.stream.StreamWriter;
import io.staffa.format.internal.stream.TextRecipe;
import java.util.ArrayList;
import java.util.List;

/**
 * The columns that are encoded together: one alone, or a column group.
 *
 * @param columns their positions, in ascending order
 */
public record EncodingTask(List<Integer> columns, List<ChunkWriter> writers, boolean isGroup) {
    public long sizeIn(List<ColumnVector> vectors) {
        return columns.stream()
                .mapToLong(column -> vectors.get(column).sizeInBytes())
                .sum();
    }

    /** Encodes a blocklet's chunks in memory. {@code references} is what {@link References#choose} gave. */
    public void encode(List<ColumnVector> vectors, int[] references) {
        List<ColumnVector> values =
                columns.stream().map(vectors::get).map(StoredColumns::ownValues).toList();
        List<ChunkForm> forms = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            int column = columns.get(i);
            FormChooser chooser = writers.get(i).forms();
            if (vectors.get(column) instanceof ListVector lists) {
                forms.add(
                        isGroup
                                ? chooser.withoutDictionary(PackedLists.pack(lists))
                                : ChunkForm.lengths((LongVector) values.get(i)));
            } else {
                forms.add(chooser.choose(
                        values.get(i), references[column] < 0 ? null : (LongVector) vectors.get(references[column])));
            }
        }
        int first = columns.get(0);
        if (!isGroup) {
            ChunkForm form = forms.get(0);
            writers.get(0)
                    .encode(
                            values.get(0),
                            form,
                            references[first],
                            chunk -> StreamWriter.write(form.stored(), form.recipe(), chunk),
                            null);
            return;
        }
        forms.replaceAll(EncodingTask::forRecords);
        Records group = Records.of(first, forms.stream().map(ChunkForm::stored).toList());
        for (int i = 0; i < columns.size(); i++) {
            int column = columns.get(i);
            writers.get(i)
                    .encode(
                            values.get(i),
                            forms.get(i),
                            references[column],
                            chunk -> column == first ? StreamWriter.write(group.records(), chunk) : null,
                            group.slots().get(i));
        }
    }

    /** Of the ways to shrink text, only symbols work on one value alone. */
    private static ChunkForm forRecords(ChunkForm form) {
        if (!(form.stored() instanceof BytesVector text)) {
            return form;
        }
        SymbolTable symbols = form.recipe().model().symbols();
        return symbols == null
                ? ChunkForm.values(text, TextRecipe.PLAIN)
                : ChunkForm.values(symbols.codesOf(text), form.recipe());
    }
}
