/** A node's read-only web page, and the requests that it makes. */
@NullMarked
package io.staffa.service.internal.page;

import org.jspecify.annotations.NullMarked;
