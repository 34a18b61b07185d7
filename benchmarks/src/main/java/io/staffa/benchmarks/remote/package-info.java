/** Cold queries on an S3 server on loopback, behind a network like Amazon's. */
@NullMarked
package io.staffa.benchmarks.remote;

import org.jspecify.annotations.NullMarked;
