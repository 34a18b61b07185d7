/** Staffa on Hadoop: storage on any FileSystem, and the formats of MapReduce jobs. */
@NullMarked
package io.staffa.hadoop;

import org.jspecify.annotations.NullMarked;
