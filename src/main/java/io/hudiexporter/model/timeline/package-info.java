/** Instants and timelines, as records. */
@NullMarked
package io.hudiexporter.model.timeline;

import org.jspecify.annotations.NullMarked;
