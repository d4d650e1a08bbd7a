package io.hudiexporter.model.event;

import java.util.List;
import java.util.Map;

/**
 * How the keeping and the delivery of events are going.
 *
 * @param waiting annotations that have yet to reach Grafana
 */
public record EventStatus(
        boolean journalUp, Map<AnnotationResult, Long> annotations, long waiting, List<WebhookStatus> webhooks) {
    public EventStatus withWebhooks(List<WebhookStatus> statuses) {
        return new EventStatus(journalUp, annotations, waiting, statuses);
    }
}
