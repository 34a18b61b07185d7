/** The tables that a node serves, each at its newest version. */
@NullMarked
package io.staffa.service.internal.tables;

import org.jspecify.annotations.NullMarked;
