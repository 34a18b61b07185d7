/** ORC, as it comes and tuned. */
@NullMarked
package io.staffa.benchmarks.contender.orc;

import org.jspecify.annotations.NullMarked;
