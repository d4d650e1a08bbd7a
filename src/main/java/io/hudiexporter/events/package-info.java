/** Turns completed instants and changes of a table into events. These are pure functions. */
@NullMarked
package io.hudiexporter.events;

import org.jspecify.annotations.NullMarked;
