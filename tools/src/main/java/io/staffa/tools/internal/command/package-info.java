/** The commands that read a file, and the demo. */
@NullMarked
package io.staffa.tools.internal.command;

import org.jspecify.annotations.NullMarked;
