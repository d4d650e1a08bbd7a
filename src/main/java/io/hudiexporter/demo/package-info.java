/** A lake to try the exporter on, made by replaying timelines that Hudi wrote. */
@NullMarked
package io.hudiexporter.demo;

import org.jspecify.annotations.NullMarked;
