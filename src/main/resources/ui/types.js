/**
 * The API's answers, as far as the page uses them. `/api/v1/openapi.yaml` describes them in full.
 *
 * @typedef {"requested" | "inflight" | "completed"} State
 *
 * @typedef {object} Step
 * @property {string} text
 * @property {string | null} command
 * @property {"sql" | "shell" | "hudi-cli" | null} language
 * @property {"none" | "changes_table" | "loses_data"} risk
 * @property {boolean} tried
 *
 * @typedef {object} Finding
 * @property {string} finding
 * @property {"critical" | "warning" | "info"} severity
 * @property {string | null} instant
 * @property {string | null} action
 * @property {number} sinceMs
 * @property {string} summary
 * @property {string} remedy
 * @property {string[]} instants
 * @property {Step[]} steps
 * @property {string | null} causedBy
 * @property {string | null} causedByTable
 * @property {string[]} affects
 * @property {"caused" | "dormant" | "idle" | null} suppressed
 *
 * @typedef {object} Input
 * @property {"table" | "kafka"} kind
 * @property {string} name
 * @property {number | null} waiting
 * @property {number | null} waitingRecords
 * @property {number | null} waitingSinceMs
 * @property {"checkpoint" | "commit" | "time" | null} method
 * @property {boolean} inferred
 * @property {boolean} dataLost
 * @property {string | null} problem
 *
 * @typedef {object} Table
 * @property {string} table
 * @property {string} source
 * @property {string} path
 * @property {string | null} name
 * @property {Record<string, string>} labels
 * @property {string | null} tableType
 * @property {number | null} tableVersion
 * @property {boolean} up
 * @property {string | null} error
 * @property {number | null} lastPollMs
 * @property {number | null} lastDataMs
 * @property {number | null} freshnessMs
 * @property {number | null} pendingCompactionSinceMs
 * @property {{offsetSeconds: number, method: string} | null} timezone
 * @property {string[]} notes
 * @property {Finding[]} findings
 * @property {Input[]} inputs
 * @property {string[]} readers
 * @property {string[]} statuses
 * @property {string | null} severityWhenLastRead
 *
 * @typedef {object} TableList
 * @property {Table[]} tables
 * @property {number} total
 * @property {Record<string, number>} counts
 * @property {number[]} [missingShards]
 * @property {string[]} [notes]
 *
 * @typedef {object} SchemaChange
 * @property {"compatible" | "breaking"} compatibility
 * @property {{change: string, field: string, from: string | null, to: string | null}[]} changes
 *
 * @typedef {object} Instant
 * @property {string} instant
 * @property {string} action
 * @property {State} state
 * @property {string | null} operation
 * @property {number | null} requestedMs
 * @property {number | null} startedMs
 * @property {number | null} completedMs
 * @property {string | null} writer
 * @property {{inserts: number, updates: number, deletes: number, bytes: number, errors: number} | null} totals
 * @property {{fileGroups: number, logFiles: number, logBytes: number | null}} [plan]
 * @property {{instant: string, action: string | null}[]} [undone]
 * @property {string} [toUndo]
 * @property {SchemaChange} [schemaChange]
 * @property {string} [problem]
 *
 * @typedef {"active" | "archived" | "metadata"} TimelineName
 * @typedef {Instant & {timeline: TimelineName}} TimelineInstant
 * @typedef {{instants: Instant[], truncated: boolean, notes: string[]}} InstantPage
 *
 * @typedef {{partition: string | null, fileId: string | null, logFiles: number, logBytes: number | null}} PlannedGroup
 *
 * @typedef {object} ContentSummary
 * @property {{fileGroups: number, logFiles: number, logBytes: number | null, largest: PlannedGroup[]}} [plan]
 * @property {{count: number, first: string[]}} [toUndo]
 * @property {number} [filesDeleted]
 * @property {string} [earliestRetained]
 * @property {string} [lastCompleted]
 * @property {string} [savedBy]
 * @property {string} [comment]
 *
 * @typedef {object} FileDetail
 * @property {State[]} states
 * @property {string} file
 * @property {any} content
 * @property {boolean} contentTruncated
 * @property {string | null} contentError
 * @property {ContentSummary | null} contentSummary
 * @property {number | null} waitedMs
 * @property {number} [failedAttempts]
 * @property {{fileGroupsStarted: number, partial: boolean, lastMarkerMs: number | null, heartbeatMs: number | null} | null} [progress]
 *
 * @typedef {TimelineInstant & FileDetail} Detail
 *
 * @typedef {{bytes: number, records: number, files: number}} Amount
 * @typedef {Amount & {partition: string, fileGroupCount: number, fileGroups: (Amount & {fileId: string})[]}} PartitionVolume
 * @typedef {Amount & {commits: number, partitionCount: number, partitions: PartitionVolume[], notes: string[]}} Volume
 *
 * @typedef {object} Schemas
 * @property {{field: string, type: string, nullable: boolean, doc: string | null}[]} columns
 * @property {Instant[]} versions
 * @property {boolean} hasArchive
 * @property {string[]} notes
 * @property {{oldestInstantScanned: string | null, truncated: boolean}} window
 *
 * @typedef {object} Status
 * @property {number} nowMs
 * @property {boolean} ready
 * @property {number} shardIndex
 * @property {number} shardCount
 * @property {{source: string, problems: string[]}[]} sources
 *
 * @typedef {{from: number, to: number}} Range
 */
export {};
