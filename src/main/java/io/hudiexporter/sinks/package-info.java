/** Delivers the journal's events. Each sink has a thread and a place in the journal of its own. */
@NullMarked
package io.hudiexporter.sinks;

import org.jspecify.annotations.NullMarked;
