/** Finds the tables that the application uses, from Spark's events. */
@NullMarked
package io.hudiexporter.spark.tables;

import org.jspecify.annotations.NullMarked;
