/** The Spark plugin: its settings, and its start and end with the driver. */
@NullMarked
package io.hudiexporter.spark;

import org.jspecify.annotations.NullMarked;
