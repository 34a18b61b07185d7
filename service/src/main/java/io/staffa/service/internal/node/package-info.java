/** A read node, put together. */
@NullMarked
package io.staffa.service.internal.node;

import org.jspecify.annotations.NullMarked;
