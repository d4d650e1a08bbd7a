/** Starts and closes an exporter inside any JVM. */
@NullMarked
package io.hudiexporter.app;

import org.jspecify.annotations.NullMarked;
