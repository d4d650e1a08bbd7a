/** Reads that are made for one request. */
@NullMarked
package io.hudiexporter.query;

import org.jspecify.annotations.NullMarked;
