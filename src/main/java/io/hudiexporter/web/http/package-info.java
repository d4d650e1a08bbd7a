/** What all routes share: parameters, errors, JSON and links. */
@NullMarked
package io.hudiexporter.web.http;

import org.jspecify.annotations.NullMarked;
