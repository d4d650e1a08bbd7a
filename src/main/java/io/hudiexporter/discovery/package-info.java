/** Finds the tables of each source. */
@NullMarked
package io.hudiexporter.discovery;

import org.jspecify.annotations.NullMarked;
