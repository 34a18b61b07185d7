/** The shapes of generated values, and the oracle's rules. */
@NullMarked
package io.staffa.testdata.internal;

import org.jspecify.annotations.NullMarked;
