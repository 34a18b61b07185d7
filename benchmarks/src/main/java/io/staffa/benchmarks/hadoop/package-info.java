/** MapReduce jobs on an HDFS in this JVM, through each format's own InputFormat. */
@NullMarked
package io.staffa.benchmarks.hadoop;

import org.jspecify.annotations.NullMarked;
