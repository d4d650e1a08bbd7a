package io.hudiexporter.model.state;

import java.time.Instant;

/**
 * Why a table's latest poll failed.
 *
 * @param gone storage answered, and the table is not there
 * @param since the first failure of this kind in a row
 */
public record PollFailure(String message, boolean gone, Instant since) {}
