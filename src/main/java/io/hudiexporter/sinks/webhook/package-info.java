/** Posts events to webhooks, signed as Standard Webhooks says. */
@NullMarked
package io.hudiexporter.sinks.webhook;

import org.jspecify.annotations.NullMarked;
