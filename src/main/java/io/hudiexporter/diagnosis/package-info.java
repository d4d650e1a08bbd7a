/** Decides what is wrong with a table. These are pure functions, whose findings the rest of the exporter only shows. */
@NullMarked
package io.hudiexporter.diagnosis;

import org.jspecify.annotations.NullMarked;
