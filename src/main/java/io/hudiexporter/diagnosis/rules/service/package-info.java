/** Rules about table services. */
@NullMarked
package io.hudiexporter.diagnosis.rules.service;

import org.jspecify.annotations.NullMarked;
