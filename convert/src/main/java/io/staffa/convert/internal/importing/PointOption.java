package io.staffa.convert.internal.importing;

/** A value of {@code Importer.point}: the name of a new column, and the columns that hold its coordinates. */
public record PointOption(String name, String longitude, String latitude) {}
