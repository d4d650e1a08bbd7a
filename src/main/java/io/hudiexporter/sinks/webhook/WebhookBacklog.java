package io.hudiexporter.sinks.webhook;

import io.hudiexporter.journal.EventFeed;
import io.hudiexporter.journal.EventFeed.Cursor;
import io.hudiexporter.journal.EventFeed.Item;
import io.hudiexporter.journal.JournalException;
import io.hudiexporter.settings.WebhookSettings;
import java.time.Instant;
import java.util.Collection;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The events that one webhook has yet to get. The oldest are in memory, and the rest stay in the journal behind its cursor. */
final class WebhookBacklog {
    private static final int EVENTS_IN_MEMORY = 1_000;

    private final EventFeed feed;
    private final String sink;
    private final EventFeed.Filter filter;
    private final NavigableMap<Long, Item> loaded = new TreeMap<>();

    private Cursor readUpTo;
    private Cursor stored;

    /** The events after {@code readUpTo}, up to this row. */
    private long unread;

    private long countedUpTo;

    WebhookBacklog(EventFeed feed, WebhookSettings webhook, Instant configuredAt) throws JournalException {
        EventFeed.Stored start = feed.cursorOf(webhook.name(), configuredAt);
        this.feed = feed;
        this.sink = webhook.name();
        this.filter = new EventFeed.Filter(webhook::wants, start.since());
        this.readUpTo = start.cursor();
        this.stored = start.cursor();
        this.countedUpTo = readUpTo.row();
    }

    /** Loads and counts some more. Returns false if the journal has been replaced, which makes this backlog void. */
    boolean refill() throws JournalException {
        Cursor newest = feed.newest();
        if (!newest.equals(readUpTo)
                && (loaded.size() < EVENTS_IN_MEMORY || !newest.feed().equals(readUpTo.feed()))) {
            EventFeed.Batch batch = feed.read(readUpTo, filter);
            if (!batch.end().feed().equals(readUpTo.feed())) {
                return false;
            }
            batch.items().forEach(item -> loaded.put(item.row(), item));
            readUpTo = batch.end();
            unread = readUpTo.row() >= countedUpTo
                    ? 0
                    : Math.max(0, unread - batch.items().size());
            countedUpTo = Math.max(countedUpTo, readUpTo.row());
        }
        if (countedUpTo < newest.row()) {
            EventFeed.Count count = feed.count(countedUpTo, filter);
            unread += count.events();
            countedUpTo = count.upTo();
        }
        return true;
    }

    /** Whether a refill would get further without any new event. */
    boolean hasMoreToRead(Cursor newest) {
        return newest.feed().equals(readUpTo.feed())
                && (countedUpTo < newest.row() || (loaded.size() < EVENTS_IN_MEMORY && readUpTo.row() < newest.row()));
    }

    /** Oldest first. */
    Collection<Item> loaded() {
        return loaded.values();
    }

    void remove(Item item) {
        loaded.remove(item.row());
    }

    /** Moves the cursor to just before the oldest event that waits. Later ones are sent again after a crash. */
    void storeCursor() throws JournalException {
        Cursor done = loaded.isEmpty() ? readUpTo : new Cursor(readUpTo.feed(), loaded.firstKey() - 1);
        if (!done.equals(stored)) {
            feed.store(sink, done);
            stored = done;
        }
    }

    long size() {
        return loaded.size() + unread;
    }
}
