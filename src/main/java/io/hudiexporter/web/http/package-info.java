/** Parameters, errors, JSON and links, as all routes use them. */
@NullMarked
package io.hudiexporter.web.http;

import org.jspecify.annotations.NullMarked;
