package io.hudiexporter.model.timeline;

import static java.util.Collections.emptyNavigableSet;

import java.util.NavigableSet;

/**
 * The places in a timeline where the schema may have changed unseen.
 *
 * @param missingBefore instant times just before which commits were not read
 * @param withoutContent the instant times of commits whose content is unknown
 */
public record TimelineGaps(NavigableSet<String> missingBefore, NavigableSet<String> withoutContent) {
    public static final TimelineGaps NONE = new TimelineGaps(emptyNavigableSet(), emptyNavigableSet());

    public boolean anyBetween(String earlierTime, String laterTime) {
        String resumedAt = missingBefore.floor(laterTime);
        String unread = withoutContent.lower(laterTime);
        return (resumedAt != null && resumedAt.compareTo(earlierTime) > 0)
                || (unread != null && unread.compareTo(earlierTime) >= 0);
    }

    public TimelineGaps since(String time) {
        return new TimelineGaps(missingBefore.tailSet(time, false), withoutContent.tailSet(time, true));
    }
}
