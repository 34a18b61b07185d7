/** Orders that keep rows close when they are close in several columns at once. */
@NullMarked
package io.staffa.format.internal.order;

import org.jspecify.annotations.NullMarked;
