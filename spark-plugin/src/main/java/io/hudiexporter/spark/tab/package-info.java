/** The tab in Spark's UI. */
@NullMarked
package io.hudiexporter.spark.tab;

import org.jspecify.annotations.NullMarked;
