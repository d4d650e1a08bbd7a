/** The only types that the driver's class loader and the exporter's share. They use nothing but the JDK. */
@NullMarked
package io.hudiexporter.spark.bridge;

import org.jspecify.annotations.NullMarked;
