/** Posts the journal's events to Grafana as annotations. */
@NullMarked
package io.hudiexporter.sinks.grafana;

import org.jspecify.annotations.NullMarked;
