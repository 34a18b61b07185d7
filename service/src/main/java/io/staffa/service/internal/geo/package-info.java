/** Searches by place. */
@NullMarked
package io.staffa.service.internal.geo;

import org.jspecify.annotations.NullMarked;
