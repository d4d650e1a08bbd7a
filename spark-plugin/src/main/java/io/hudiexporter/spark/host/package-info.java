/** What the driver gives the exporter: threads, a class loader, a log and file systems. */
@NullMarked
package io.hudiexporter.spark.host;

import org.jspecify.annotations.NullMarked;
