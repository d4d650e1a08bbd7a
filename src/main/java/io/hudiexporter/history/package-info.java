/** Computes a table's next state from its earlier state and its timeline. No I/O. */
@NullMarked
package io.hudiexporter.history;

import org.jspecify.annotations.NullMarked;
