package io.staffa.benchmarks.chart;

import java.util.List;

/** Bars under a heading. */
record Section(String heading, List<Bar> bars) {}
