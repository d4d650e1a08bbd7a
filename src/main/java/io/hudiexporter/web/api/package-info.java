/** The routes of {@code /api/v1}. */
@NullMarked
package io.hudiexporter.web.api;

import org.jspecify.annotations.NullMarked;
