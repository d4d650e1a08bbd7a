/** The watched tables with their current snapshots, by id and by path. */
@NullMarked
package io.hudiexporter.fleet;

import org.jspecify.annotations.NullMarked;
