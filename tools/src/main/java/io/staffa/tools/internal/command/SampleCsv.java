package io.staffa.tools.internal.command;

import io.staffa.convert.internal.storage.Location;
import io.staffa.format.storage.OutputFile;
import io.staffa.format.storage.Storage;
import java.nio.charset.StandardCharsets;
import java.util.function.IntFunction;

/** Writes the demo's CSV files. */
final class SampleCsv {
    private static final int BUFFER_CHARACTERS = 1 << 16;

    private SampleCsv() {}

    /** Writes a new file with a line for each id from 1, and returns its size in bytes. */
    static long write(Location file, String header, int rows, IntFunction<String> lineOfId) {
        long bytes = 0;
        try (OutputFile out = file.storage().create(file.name(), Storage.IfExists.FAIL)) {
            StringBuilder text = new StringBuilder(header).append('\n');
            for (int id = 1; id <= rows; id++) {
                text.append(lineOfId.apply(id)).append('\n');
                if (text.length() >= BUFFER_CHARACTERS || id == rows) {
                    byte[] encoded = text.toString().getBytes(StandardCharsets.UTF_8);
                    out.write(encoded, 0, encoded.length);
                    bytes += encoded.length;
                    text.setLength(0);
                }
            }
            out.publish();
        }
        return bytes;
    }
}
