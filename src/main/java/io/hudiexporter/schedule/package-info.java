/** Decides when a table is polled, and how many polls run at a time. */
@NullMarked
package io.hudiexporter.schedule;

import org.jspecify.annotations.NullMarked;
