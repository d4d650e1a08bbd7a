/** Runs in the exporter's class loader, where nothing of Spark exists. */
@NullMarked
package io.hudiexporter.spark.embedded;

import org.jspecify.annotations.NullMarked;
