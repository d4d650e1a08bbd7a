/** Links tables to their inputs: what waits on each, and which table's finding explains which. It does no I/O. */
@NullMarked
package io.hudiexporter.pipeline;

import org.jspecify.annotations.NullMarked;
