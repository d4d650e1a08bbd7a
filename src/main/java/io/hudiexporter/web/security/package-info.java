/** TLS and passwords. */
@NullMarked
package io.hudiexporter.web.security;

import org.jspecify.annotations.NullMarked;
