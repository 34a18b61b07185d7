package io.staffa.convert;

import io.staffa.format.StaffaException;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** The formats to export to. Each is named as its files end. */
public enum ExportFormat {
    /** UTF-8, with commas and a header. */
    CSV,
    /** One JSON object per line. */
    JSONL,
    /** Parquet with zstd, and GeoParquet's metadata for shapes. */
    PARQUET,
    /** An Arrow IPC file. */
    ARROW,
    /** An Arrow IPC stream, which a pipe's reader can take as it comes. */
    ARROWS,
    /** A GeoJSON FeatureCollection. */
    GEOJSON;

    /**
     * Returns the format that a file's name ends in.
     *
     * @throws StaffaException listing the endings, if it has none of them
     */
    public static ExportFormat ofFile(String name) {
        return Arrays.stream(values())
                .filter(format -> name.toLowerCase(Locale.ROOT).endsWith(format.ending()))
                .findFirst()
                .orElseThrow(() -> new StaffaException("The output's name must end in one of "
                        + Arrays.stream(values()).map(ExportFormat::ending).collect(Collectors.joining(", "))
                        + ", unlike " + name));
    }

    private String ending() {
        return "." + name().toLowerCase(Locale.ROOT);
    }
}
