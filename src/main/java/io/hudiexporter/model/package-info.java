/** Small values and text helpers that every package uses. No I/O. */
@NullMarked
package io.hudiexporter.model;

import org.jspecify.annotations.NullMarked;
