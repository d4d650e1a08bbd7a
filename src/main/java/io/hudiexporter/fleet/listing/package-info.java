/** Searches, counts and sorts the list of tables. */
@NullMarked
package io.hudiexporter.fleet.listing;

import org.jspecify.annotations.NullMarked;
