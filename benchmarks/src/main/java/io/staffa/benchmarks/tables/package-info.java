/** Lookups in a table of many files, and how its manifest grows. */
@NullMarked
package io.staffa.benchmarks.tables;

import org.jspecify.annotations.NullMarked;
