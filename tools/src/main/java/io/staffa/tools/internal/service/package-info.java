/** The commands of the index service. */
@NullMarked
package io.staffa.tools.internal.service;

import org.jspecify.annotations.NullMarked;
