openapi: 3.1.0
info:
  title: hudi-timeline-exporter
  version: "1"
  description: >-
    Apache Hudi tables, their findings, timelines and events. Fields that end in Ms are epoch milliseconds, except for
    the durations freshnessMs and waitedMs. Instant times are always strings. Later releases only add routes and fields.
  license: {name: Apache-2.0, identifier: Apache-2.0}
servers:
  - url: ../..
paths:
  /api/v1/status:
    get:
      summary: The exporter's clock, shard and sources
      responses:
        "200": {description: The status, content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/tables:
    get:
      summary: Tables, worst first. Without any parameter, the answer has all of this shard's tables and no other field
      parameters:
        - name: q
          in: query
          schema: {type: string, maxLength: 1000}
          description: >-
            A base path in any spelling, which selects that table alone. Or terms that must all match: team="sales" for
            a label's exact value, an alert's name, and words from a table's id, path, name, labels or findings
        - {name: source, in: query, schema: {type: string}, description: A source's name}
        - {name: severity, in: query, schema: {type: string}, description: "One or more of TableStatus, with commas between them"}
        - name: sort
          in: query
          schema: {enum: [worst, table, findings, data, compaction, -worst, -table, -findings, -data, -compaction], default: worst}
          description: >-
            The worst status, the id, the most findings, the oldest lastDataMs or the oldest pendingCompactionSinceMs
            first. A minus reverses the order. Either way, tables without a value come last, and ties go by id
        - {name: limit, in: query, schema: {type: integer, minimum: 1, default: 1000}, description: Capped at 10000}
        - {name: offset, in: query, schema: {type: integer, minimum: 0, default: 0}}
        - $ref: "#/components/parameters/scope"
      responses:
        "200":
          description: The tables
          content:
            application/json:
              schema:
                type: object
                properties:
                  tables: {type: array, items: {$ref: "#/components/schemas/Table"}}
                  total: {type: integer, description: "How many tables match q, source and severity"}
                  counts:
                    description: >-
                      Of the tables that match q and source, whatever severity says. A table counts under each of its
                      statuses, so these can add up to more than all
                    type: object
                    properties:
                      all: {type: integer}
                      critical: {type: integer}
                      warning: {type: integer}
                      unreadable: {type: integer}
                      info: {type: integer}
                      unread: {type: integer}
                      dormant: {type: integer}
                      fine: {type: integer}
                  missingShards: {$ref: "#/components/schemas/MissingShards"}
                  notes: {type: array, items: {type: string}, description: "Why shards are missing, as whole sentences"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/shard/tables:
    get:
      summary: What one shard asks another for a list of the whole fleet. It takes the parameters of /api/v1/tables
      parameters:
        - name: keysOnly
          in: query
          schema: {type: boolean, default: false}
          description: Leaves out the tables, and gives the keys from the first table up to offset plus limit
      responses:
        "200":
          description: This shard's part
          content:
            application/json:
              schema:
                type: object
                properties:
                  tables: {type: array, items: {$ref: "#/components/schemas/Table"}}
                  keys:
                    description: The tables' places in the order that was asked for
                    type: array
                    items: {type: object, properties: {table: {type: string}, value: {type: [integer, "null"]}}}
                  total: {type: integer}
                  counts: {type: object, additionalProperties: {type: integer}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/lookup:
    get:
      summary: The id of the table at a base path
      parameters:
        - {name: path, in: query, required: true, schema: {type: string}, description: Any spelling of it}
      responses:
        "200":
          description: The id, or null if no table is watched there
          content: {application/json: {schema: {type: object, properties: {table: {type: [string, "null"]}}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/tables/{table}:
    get:
      summary: One table, of any shard
      parameters: [{$ref: "#/components/parameters/table"}]
      responses:
        "200": {description: The table, content: {application/json: {schema: {$ref: "#/components/schemas/Table"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/tables/{table}/instants:
    get:
      summary: The instants of one timeline, oldest first
      parameters:
        - $ref: "#/components/parameters/table"
        - $ref: "#/components/parameters/timeline"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: The instants
          content:
            application/json:
              schema:
                allOf: [{$ref: "#/components/schemas/Cut"}]
                type: object
                properties:
                  instants: {type: array, items: {$ref: "#/components/schemas/Instant"}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/tables/{table}/instants/{instant}/{action}:
    get:
      summary: One instant with a file decoded. Without a timeline, the archive is searched too
      description: >-
        404 means that the instant is not there. If a file of the archive that may hold it could not be read, the status is
        502, and the error begins with "the archive cannot be read: "
      parameters:
        - $ref: "#/components/parameters/table"
        - {name: instant, in: path, required: true, schema: {type: string}}
        - {name: action, in: path, required: true, schema: {$ref: "#/components/schemas/Action"}}
        - {name: state, in: query, schema: {$ref: "#/components/schemas/State"}, description: By default the highest}
        - $ref: "#/components/parameters/timeline"
      responses:
        "200": {description: The instant, content: {application/json: {schema: {$ref: "#/components/schemas/Detail"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/tables/{table}/bars:
    get:
      summary: Instants as bars that never overlap within a lane, for Grafana's state timeline
      parameters:
        - $ref: "#/components/parameters/table"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: The bars
          content:
            application/json:
              schema:
                allOf: [{$ref: "#/components/schemas/Cut"}]
                type: object
                properties:
                  bars:
                    type: array
                    items:
                      type: object
                      properties:
                        lane: {type: string}
                        bar: {type: string, description: "INSTANT.ACTION.STATE, which /ui takes as its instant"}
                        startMs: {type: integer}
                        endMs: {type: integer}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/tables/{table}/volume:
    get:
      summary: What one commit or those of a range wrote, for the 100 largest partitions and file groups in each
      parameters:
        - $ref: "#/components/parameters/table"
        - {name: instant, in: query, schema: {type: string}, description: Takes the place of a range}
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
        - {name: by, in: query, schema: {enum: [bytes, records], default: bytes}, description: What makes one large}
      responses:
        "200": {description: The volume, content: {application/json: {schema: {$ref: "#/components/schemas/Volume"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/tables/{table}/schemas:
    get:
      summary: The columns, and the active commits that changed them, listed afresh
      parameters: [{$ref: "#/components/parameters/table"}, {$ref: "#/components/parameters/commits"}]
      responses:
        "200":
          description: The schemas
          content:
            application/json:
              schema:
                type: object
                properties:
                  columns:
                    type: array
                    items:
                      type: object
                      properties:
                        field: {type: string, description: A dotted path}
                        type: {type: string}
                        nullable: {type: boolean}
                        doc: {type: [string, "null"]}
                  versions:
                    description: The baseline, and then each commit that has a schemaChange
                    type: array
                    items: {$ref: "#/components/schemas/Instant"}
                  hasArchive: {type: boolean, description: "Also true if the archive cannot be listed, which a note then says"}
                  window: {$ref: "#/components/schemas/Window"}
                  notes: {type: array, items: {type: string}, description: Anything that could not be read}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/events:
    get:
      summary: Events, oldest first. With a table, a from before what the journal holds reads the archive
      parameters:
        - {name: table, in: query, schema: {type: string}}
        - {name: kind, in: query, schema: {type: string}, description: "One or more kinds, with commas between them"}
        - {name: field, in: query, schema: {type: string}, description: Finds the schema changes of this column}
        - $ref: "#/components/parameters/scope"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: The events
          content:
            application/json:
              schema:
                allOf: [{$ref: "#/components/schemas/Cut"}]
                type: object
                properties:
                  events: {type: array, items: {$ref: "#/components/schemas/Event"}}
                  missingShards: {$ref: "#/components/schemas/MissingShards"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/events/stream:
    get:
      summary: New events of this shard, as server-sent events whose data is an Event. One named gap says that some may be missing
      parameters:
        - {name: table, in: query, schema: {type: string}}
        - {name: kind, in: query, schema: {type: string}, description: "One or more kinds, with commas between them"}
        - {name: Last-Event-ID, in: header, schema: {type: string}, description: The id to resume after}
      responses:
        "200": {description: The stream, content: {text/event-stream: {schema: {type: string}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/notify:
    post:
      summary: A hint that a table has changed, which has it polled at once
      requestBody:
        description: "Hudi's commit callback, with basePath, or an S3 event, with Records. At most 4 MiB"
        required: true
        content: {application/json: {schema: {type: object, additionalProperties: {}}}}
      responses:
        "202":
          description: The hint was taken
          content:
            application/json:
              schema:
                type: object
                properties:
                  accepted: {type: integer, description: "How many of its paths are, or could be, watched tables"}
        default: {$ref: "#/components/responses/Error"}
  /ui/api/timeline/instants/all:
    get:
      summary: The active timeline in Hudi's own terms (RFC-94)
      parameters: [{$ref: "#/components/parameters/basepath"}]
      responses:
        "200":
          description: The instants, each in its highest state
          content:
            application/json:
              schema:
                type: object
                properties:
                  instants:
                    type: array
                    items:
                      type: object
                      properties:
                        action: {$ref: "#/components/schemas/Action"}
                        comparableAction: {$ref: "#/components/schemas/Action"}
                        requestTs: {type: string}
                        completionTs: {type: [string, "null"]}
                        state: {$ref: "#/components/schemas/RawState"}
        default: {$ref: "#/components/responses/Error"}
  /ui/api/timeline/instant:
    get:
      summary: The whole file of an instant as the route above lists it (RFC-94). One that is too large gives 422
      parameters:
        - $ref: "#/components/parameters/basepath"
        - {name: instant, in: query, required: true, schema: {type: string}}
        - {name: instantaction, in: query, required: true, schema: {$ref: "#/components/schemas/Action"}}
        - {name: instantstate, in: query, required: true, schema: {$ref: "#/components/schemas/RawState"}}
      responses:
        "200": {description: Hudi's record, content: {application/json: {schema: {type: object, additionalProperties: {}}}}}
        default: {$ref: "#/components/responses/Error"}
  /ui/api/table/config:
    get:
      summary: hoodie.properties, sorted (RFC-94). A value that is not known to be harmless is ***
      parameters: [{$ref: "#/components/parameters/basepath"}]
      responses:
        "200":
          description: The properties
          content:
            application/json:
              schema: {type: object, properties: {properties: {type: object, additionalProperties: {type: string}}}}
        default: {$ref: "#/components/responses/Error"}
  /ui/api/table/schema/history:
    get:
      summary: The schemas of the newest commits, as Avro's JSON in strings (RFC-94)
      parameters: [{$ref: "#/components/parameters/basepath"}, {$ref: "#/components/parameters/commits"}]
      responses:
        "200":
          description: The history
          content:
            application/json:
              schema:
                type: object
                properties:
                  currentSchema: {type: [string, "null"]}
                  history:
                    type: array
                    items:
                      type: object
                      properties:
                        type: {enum: [baseline, change]}
                        instant: {type: string}
                        completionTime: {type: string}
                        action: {$ref: "#/components/schemas/Action"}
                        schema: {type: string}
                  window: {$ref: "#/components/schemas/Window"}
                  internalSchemaHistory: {type: string, description: Only with schema-on-read}
        default: {$ref: "#/components/responses/Error"}
components:
  parameters:
    table: {name: table, in: path, required: true, schema: {type: string}, description: The table's id}
    basepath: {name: basepath, in: query, required: true, schema: {type: string}, description: Of a watched table}
    timeline: {name: timeline, in: query, schema: {$ref: "#/components/schemas/Timeline"}}
    scope:
      name: scope
      in: query
      schema: {enum: [shard, fleet], default: shard}
      description: With fleet, the answer covers all shards. It makes no difference to an exporter without shards
    from: {name: from, in: query, schema: {type: integer}, description: In epoch milliseconds. A range selects by overlap}
    to: {name: to, in: query, schema: {type: integer}}
    limit:
      {name: limit, in: query, schema: {type: integer, minimum: 1, default: 1000}, description: Keeps the newest. Capped at 10000}
    commits:
      {name: limit, in: query, schema: {type: integer, minimum: 1, default: 200}, description: Commits to scan. Capped at 1000}
  responses:
    Error:
      description: >-
        400 for a bad parameter, 404 for what is not there, 429 with Retry-After when the exporter is too busy, 502 when storage
        fails (500 under /ui/api), and 503 for a table that has not been read. If it was the archive that failed, the
        error begins with "the archive cannot be read: "
      content: {application/json: {schema: {type: object, properties: {error: {type: string}}}}}
  schemas:
    Action:
      enum: [commit, deltacommit, replacecommit, compaction, logcompaction, clustering, clean, rollback, restore, savepoint, indexing]
    State: {enum: [requested, inflight, completed]}
    RawState: {enum: [REQUESTED, INFLIGHT, COMPLETED]}
    Timeline: {enum: [active, archived, metadata]}
    TableStatus:
      description: >-
        Critical, warning and info are the worst severity among the findings that alert. Unreadable means that the latest
        poll failed or found the table gone. Unread means that the first poll has not ended. Dormant means that the table
        has findings, and none alerts because nobody writes to it
      enum: [critical, warning, unreadable, info, unread, dormant, fine]
    MissingShards:
      description: With scope=fleet, the indexes of the shards whose part of the answer is missing or incomplete
      type: array
      items: {type: integer}
    Moment: {type: [integer, "null"], description: Null when unknown}
    Text: {type: [string, "null"]}
    Cut:
      type: object
      properties:
        truncated: {type: boolean}
        notes:
          description: >-
            Whole sentences that say what could not be read, such as a damaged file of the archive. While there is one, what
            the answer lacks may still exist. The limit gives no note
          type: array
          items: {type: string}
    Window:
      type: object
      properties:
        oldestInstantScanned: {$ref: "#/components/schemas/Text"}
        truncated: {type: boolean, description: Whether the active timeline has older commits}
    Status:
      type: object
      properties:
        version: {type: string}
        nowMs: {type: integer}
        ready: {type: boolean}
        shardIndex: {type: integer}
        shardCount: {type: integer}
        sources:
          type: array
          items:
            type: object
            properties:
              source: {type: string}
              tables: {type: integer}
              problems: {type: array, items: {type: string}}
    Table:
      type: object
      properties:
        table: {type: string}
        source: {type: string}
        path: {type: string}
        name: {$ref: "#/components/schemas/Text"}
        database: {$ref: "#/components/schemas/Text"}
        labels: {type: object, additionalProperties: {type: string}}
        tableType: {enum: [COPY_ON_WRITE, MERGE_ON_READ, null]}
        tableVersion: {type: [integer, "null"]}
        up: {type: boolean}
        error: {$ref: "#/components/schemas/Text"}
        lastPollMs: {$ref: "#/components/schemas/Moment"}
        lastCommitMs: {$ref: "#/components/schemas/Moment"}
        lastDataMs: {$ref: "#/components/schemas/Moment"}
        pendingCompactionSinceMs: {$ref: "#/components/schemas/Moment"}
        freshnessMs: {type: [integer, "null"]}
        timezone:
          type: [object, "null"]
          properties:
            offsetSeconds: {type: integer}
            method: {enum: [configured, inferred, property, assumed]}
        notes: {type: array, items: {type: string}}
        findings: {type: array, items: {$ref: "#/components/schemas/Finding"}}
        statuses:
          description: Worst first. There is one, or two for an unreadable table with a finding that alerts
          type: array
          items: {$ref: "#/components/schemas/TableStatus"}
        severityWhenLastRead:
          description: Of an unreadable table, the worst severity before its polls began to fail. It keeps that place in the list
          enum: [critical, warning, info, null]
        inputs: {type: array, items: {$ref: "#/components/schemas/Input"}}
        readers: {type: array, items: {type: string}, description: The tables that have this one as an input}
    Input:
      type: object
      properties:
        kind: {enum: [table, kafka]}
        name: {type: string, description: "A table's id or a topic. It is the cluster's name while the writer has recorded no topic"}
        waiting: {type: [integer, "null"], description: "Commits that wrote data, or offsets, past the writer's position. Null if unknown"}
        waitingSinceMs: {$ref: "#/components/schemas/Moment"}
        method: {enum: [checkpoint, commit, time, null], description: "Where the writer's position comes from"}
        inferred: {type: boolean, description: Whether it was found from the position and not in the settings}
        waitingRecords: {type: [integer, "null"]}
        offset: {type: [integer, "null"], description: "The position in a topic, summed over its partitions"}
        dataLost: {type: boolean, description: Whether a cleaner or retention has removed data that was never read}
        problem: {$ref: "#/components/schemas/Text"}
    Finding:
      type: object
      properties:
        finding: {type: string}
        severity: {enum: [critical, warning, info]}
        instant: {$ref: "#/components/schemas/Text"}
        action: {$ref: "#/components/schemas/Text"}
        sinceMs: {type: integer}
        summary: {type: string}
        remedy: {type: string, description: "The steps as plain text, with each command on lines of its own"}
        instants: {type: array, items: {type: string}, description: "All that are at fault, oldest first"}
        steps: {type: array, items: {$ref: "#/components/schemas/Step"}}
        causedBy: {$ref: "#/components/schemas/Text"}
        causedByTable: {$ref: "#/components/schemas/Text"}
        affects: {type: array, items: {type: string}, description: The tables that are late only because of this finding}
        suppressed: {enum: [caused, dormant, idle, null]}
        url: {$ref: "#/components/schemas/Text"}
    Step:
      type: object
      properties:
        text: {type: string}
        command: {$ref: "#/components/schemas/Text"}
        language: {enum: [sql, shell, hudi-cli, null]}
        risk: {enum: [none, changes_table, loses_data]}
        tried: {type: boolean, description: Whether the cure tests run this command on a table of this version}
    SchemaChange:
      type: object
      properties:
        compatibility: {enum: [compatible, breaking]}
        changes:
          type: array
          items:
            type: object
            properties:
              change: {enum: [added, removed, retyped, renamed, nullability]}
              field: {type: string}
              from: {$ref: "#/components/schemas/Text"}
              to: {$ref: "#/components/schemas/Text"}
    Instant:
      type: object
      properties:
        instant: {type: string}
        action: {$ref: "#/components/schemas/Action"}
        state: {$ref: "#/components/schemas/State"}
        operation: {$ref: "#/components/schemas/Text"}
        requestedMs: {$ref: "#/components/schemas/Moment"}
        startedMs: {$ref: "#/components/schemas/Moment"}
        completedMs: {$ref: "#/components/schemas/Moment"}
        writer: {$ref: "#/components/schemas/Text"}
        totals:
          type: [object, "null"]
          properties:
            inserts: {type: integer}
            updates: {type: integer}
            deletes: {type: integer}
            bytes: {type: integer}
            errors: {type: integer}
        plan:
          description: Of a pending compaction
          type: object
          properties:
            fileGroups: {type: integer}
            logFiles: {type: integer}
            logBytes: {type: [integer, "null"]}
        undone:
          description: By a completed rollback or restore
          type: array
          items: {type: object, properties: {instant: {type: string}, action: {$ref: "#/components/schemas/Text"}}}
        toUndo: {type: string, description: The instant that a pending rollback names}
        schemaChange: {$ref: "#/components/schemas/SchemaChange"}
        problem: {type: string, description: Why its file could not be read}
    Detail:
      allOf: [{$ref: "#/components/schemas/Instant"}]
      type: object
      properties:
        states: {type: array, items: {$ref: "#/components/schemas/State"}}
        timeline: {$ref: "#/components/schemas/Timeline"}
        file: {type: string}
        content: {type: [object, "null"], additionalProperties: {}}
        contentTruncated: {type: boolean}
        contentError: {$ref: "#/components/schemas/Text"}
        contentSummary: {$ref: "#/components/schemas/ContentSummary"}
        failedAttempts: {type: integer, description: Rollbacks that name a compaction or clustering. Left out when unknown}
        waitedMs: {type: [integer, "null"], description: From the request to the first attempt. Null once an attempt has failed}
        progress:
          description: Of what is inflight and writes files
          type: [object, "null"]
          properties:
            fileGroupsStarted: {type: integer}
            partial: {type: boolean}
            lastMarkerMs: {$ref: "#/components/schemas/Moment"}
            heartbeatMs: {$ref: "#/components/schemas/Moment"}
    ContentSummary:
      description: Figures from the whole file, even if content is cut. Null for a commit, and for a file that is empty or damaged
      type: [object, "null"]
      properties:
        plan:
          description: Of a compaction or clustering
          type: object
          properties:
            fileGroups: {type: integer}
            logFiles: {type: integer}
            logBytes: {type: [integer, "null"]}
            largest:
              description: The 8 file groups of a compaction with the largest logs
              type: array
              items:
                type: object
                properties:
                  partition: {$ref: "#/components/schemas/Text"}
                  fileId: {$ref: "#/components/schemas/Text"}
                  logFiles: {type: integer}
                  logBytes: {type: [integer, "null"]}
        toUndo:
          description: The instants that the plan of a restore names, and the first 20 of them
          type: object
          properties:
            count: {type: integer}
            first: {type: array, items: {type: string}}
        filesDeleted: {type: integer}
        earliestRetained: {type: string}
        lastCompleted: {type: string}
        savedBy: {type: string}
        comment: {type: string}
    Amount:
      type: object
      properties:
        bytes: {type: integer}
        records: {type: integer, description: "Inserts, updates and deletes"}
        files: {type: integer}
    Volume:
      allOf: [{$ref: "#/components/schemas/Amount"}, {$ref: "#/components/schemas/Cut"}]
      type: object
      properties:
        commits: {type: integer}
        partitionCount: {type: integer}
        partitions:
          type: array
          items:
            allOf: [{$ref: "#/components/schemas/Amount"}]
            type: object
            properties:
              partition: {type: string}
              fileGroupCount: {type: integer}
              fileGroups:
                type: array
                items: {allOf: [{$ref: "#/components/schemas/Amount"}], type: object, properties: {fileId: {type: string}}}
    Event:
      allOf: [{$ref: "#/components/schemas/SchemaChange"}]
      type: object
      properties:
        id: {type: string}
        table: {type: string}
        kind:
          enum: [schema_change, compaction, clustering, rollback, restore, savepoint, clean, ingestion, reset, table_change,
            delete_partition, indexing]
        instant: {$ref: "#/components/schemas/Text"}
        action: {$ref: "#/components/schemas/Text"}
        timeMs: {type: integer}
        endMs: {$ref: "#/components/schemas/Moment"}
        title: {type: string}
        text: {type: string}
        writer: {$ref: "#/components/schemas/Text"}
        url: {$ref: "#/components/schemas/Text"}
        totals:
          description: This and the next two are only on an ingestion whose commit could be read
          type: object
          properties:
            inserts: {type: integer}
            updates: {type: integer}
            deletes: {type: integer}
            bytes: {type: integer}
            errors: {type: integer}
        partitions: {type: [array, "null"], items: {type: string}, description: "Sorted, and at most 1,000. Null if they are no longer known"}
        partitionsTruncated: {type: [boolean, "null"]}
