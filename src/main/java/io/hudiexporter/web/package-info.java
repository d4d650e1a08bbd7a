/** The HTTP server, its list of routes, and {@code /metrics}. */
@NullMarked
package io.hudiexporter.web;

import org.jspecify.annotations.NullMarked;
