package io.hudiexporter.journal.sql;

import java.sql.SQLException;
import java.util.List;

/**
 * The journal's tables, as the steps that build them. A file's version, in {@code user_version}, is the number of steps
 * that it has been through. A released step never changes: a new format is a new step.
 */
public record JournalFormat(List<Step> steps) {
    /** Takes a file from one format to the next. */
    public interface Step {
        void apply(Sql sql) throws SQLException;
    }

    /** A step that is only SQL. */
    public record Script(String statements) implements Step {
        @Override
        public void apply(Sql sql) throws SQLException {
            sql.script(statements);
        }
    }

    /** It marks the file as ours, and spells "HTEJ" in ASCII. */
    public static final int APPLICATION_ID = 0x4854454A;

    public static final JournalFormat CURRENT = new JournalFormat(
            List.of(new Script("""
            CREATE TABLE tables (
              id INTEGER PRIMARY KEY,
              path TEXT NOT NULL UNIQUE,
              table_id TEXT NOT NULL,
              complete_from_ms INTEGER NOT NULL,
              watched_ms INTEGER NOT NULL);
            CREATE TABLE memories (
              owner INTEGER PRIMARY KEY,
              json TEXT NOT NULL);
            CREATE TABLE events (
              id INTEGER PRIMARY KEY AUTOINCREMENT,
              owner INTEGER NOT NULL,
              kind TEXT NOT NULL,
              instant TEXT NOT NULL,
              time_ms INTEGER NOT NULL,
              end_ms INTEGER NOT NULL,
              recorded_ms INTEGER NOT NULL,
              delivered INTEGER NOT NULL DEFAULT 0,
              json TEXT NOT NULL,
              UNIQUE (owner, kind, instant));
            CREATE INDEX events_by_time ON events (kind, time_ms);
            CREATE TABLE outbox (
              event INTEGER PRIMARY KEY,
              time_ms INTEGER NOT NULL,
              attempts INTEGER NOT NULL DEFAULT 0,
              not_before_ms INTEGER NOT NULL DEFAULT 0);
            CREATE INDEX outbox_in_order ON outbox (attempts, time_ms DESC);
            """), new Script("""
            -- The tables stay. Their JSON has fields and kinds of events that format 1 cannot read.
            """), new Format3Step(), new Script("""
            -- The tables and their rows stay. New rows have writers' positions and hourly volumes, which format 3 cannot read.
            """), new Script("""
            -- Older events count as from their table's first sight, so no webhook or stream gets them.
            ALTER TABLE events ADD COLUMN origin INTEGER NOT NULL DEFAULT 0;
            CREATE TABLE feed (name TEXT NOT NULL);
            INSERT INTO feed VALUES (lower(hex(randomblob(6))));
            CREATE TABLE pruned (kind INTEGER PRIMARY KEY, up_to INTEGER NOT NULL);
            CREATE TABLE cursors (sink TEXT PRIMARY KEY, up_to INTEGER NOT NULL, since_ms INTEGER NOT NULL);
            """)));

    public int version() {
        return steps.size();
    }

    /** Applies all missing steps or none. The checkpoint puts the new version in the file's header, where an older release looks for it. */
    public void migrate(Sql sql, int from) throws SQLException {
        if (from < version()) {
            sql.inTransaction(() -> {
                for (Step step : steps.subList(from, version())) {
                    step.apply(sql);
                }
                sql.script("PRAGMA application_id = " + APPLICATION_ID + "; PRAGMA user_version = " + version() + ";");
                return true;
            });
            sql.script("PRAGMA wal_checkpoint(TRUNCATE)");
        }
    }
}
