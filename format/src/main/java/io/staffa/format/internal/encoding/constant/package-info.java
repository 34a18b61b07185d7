/** One value, repeated. */
@NullMarked
package io.staffa.format.internal.encoding.constant;

import org.jspecify.annotations.NullMarked;
