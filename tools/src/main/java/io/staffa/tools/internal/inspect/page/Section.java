package io.staffa.tools.internal.inspect.page;

/** A part of the page, under a heading of its own. */
interface Section {
    void writeTo(Html html);
}
