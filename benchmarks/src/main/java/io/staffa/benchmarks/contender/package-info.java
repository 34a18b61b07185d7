/** What a library provides in order to be measured. */
@NullMarked
package io.staffa.benchmarks.contender;

import org.jspecify.annotations.NullMarked;
