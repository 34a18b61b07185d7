package io.staffa.table;

/**
 * How much a table, folder or file holds.
 *
 * @param rows without those deleted
 * @param bytes of the data files
 */
public record TableSize(int files, long rows, long bytes, long blocklets, long zones) {}
