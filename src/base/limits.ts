/** Every bound on input and growth. Past one, the lab refuses quickly and says which. */
export const LIMITS = {
  fileBytes: 1024 * 1024,
  /** Entries in one file system. */
  files: 2000,
  /** In all the files of the workstation. Nodes, containers and emptyDir volumes each share as much. */
  diskCharacters: 16 * 1024 * 1024,
  pathDepth: 64,
  yamlDepth: 100,
  /** Values that a YAML document may grow to through aliases. */
  yamlExpandedValues: 200_000,
  nodes: 500,
  pods: 5000,
  /** Stored objects other than Pods and Events. */
  objects: 10_000,
  events: 2000,
  /** One stored object, as in etcd. */
  objectBytes: 1.5 * 1024 * 1024,
  /** In any one list of an object or a patch. */
  listItems: 2000,
  podContainers: 100,
  /** All stored objects together, without their status. */
  storeCharacters: 48 * 1024 * 1024,
  /** A container's environment, or one word of its command, once `$(NAME)` is expanded. */
  environmentCharacters: 2 * 1024 * 1024,
  /** Lines kept for one container, and roughly what they may hold. */
  logLines: 500,
  logCharacters: 256 * 1024,
  /** Different things that a node's journal keeps, from a large cluster to a small one. Nodes share the next figure. */
  nodeLogRecords: [25, 200],
  clusterLogRecords: 5000,
  /** Times kept for one of them, and characters in one of its details. */
  nodeLogRepeats: 20,
  nodeLogCharacters: 1000,
  /** Characters that one command may print, or one pipe or variable hold. */
  outputCharacters: 4 * 1024 * 1024,
  /** What kubectl prints of objects in one piece, and what jq makes of that. A Pod takes 10 to 25 KiB as JSON. */
  listingCharacters: 128 * 1024 * 1024,
  /** Live processes of the learner's shell, or of one container. */
  processes: 200,
  /** Nested functions, sourced files and evals in a shell. */
  shellDepth: 500,
  /** Words that one shell word may expand to. */
  shellWords: 200_000,
  /** In all of a shell's variables, and again in its aliases. */
  shellCharacters: 16 * 1024 * 1024,
  /** States that one wildcard pattern may visit. */
  patternSteps: 10_000_000,
  /** Statements and expressions in one run of awk or sed. */
  toolSteps: 2_000_000,
  /** The pattern or program of grep, sed or awk. */
  toolScriptCharacters: 32 * 1024,
  awkFields: 32_767,
  /** Past these, a file in the editor gets no preview, drift or advice. It can still be applied. */
  analysedCharacters: 1024 * 1024,
  analysedObjects: 200,
  /** One document of such a file. A longer one is previewed, but gets no drift or advice. */
  advisedCharacters: 128 * 1024,
  /** What kubectl printed of a cluster to import, logs included. */
  importBytes: 200 * 1024 * 1024,
  journalEntries: 2000,
  /** Values that one JSONPath, Go template or jq filter may visit. */
  templateSteps: 2_000_000,
  templateDepth: 50,
  /** Characters that the terminal keeps on screen. */
  scrollbackCharacters: 200_000,
  historyEntries: 200,
  /** Moments that the timeline keeps, and the table rows that they may hold between them. */
  historyMoments: 600,
  historyRows: 250_000,
  /** Pods that are gone, kept for the timeline. */
  endedPods: 1000,
  readinessLapses: 20,
  /** Changes kept in the metrics of one object. */
  metricChanges: 200,
  queryCharacters: 2000,
  /** What one matcher's regular expression could take at worst. */
  queryRegexSteps: 200_000_000,
  /** In milliseconds, for a range selector and for a graph. */
  queryRange: 24 * 3_600_000,
  /** Series that one query shows. */
  querySeries: 200,
  /** One step's file in a lesson. */
  stepCharacters: 64 * 1024,
  /** One image of a lesson, or a site's logo. */
  imageBytes: 2 * 1024 * 1024,
  undoSteps: 100,
  /** Those of them that outlast a reload. */
  savedUndoSteps: 10,
  /** What a bundle's script may repeat, with each command or edit counted as at least this much. */
  recipeCharacters: 2 * 1024 * 1024,
  recipeEntryCharacters: 2000,
  /** The state in a link, as written and after decompression. */
  linkCharacters: 8000,
  linkExpandedCharacters: 3 * 1024 * 1024,
  assignmentParts: 20,
  /** An assignment's title, or a learner's name. */
  nameCharacters: 80,
  /** A hand-in's code, or an assignment in a link. */
  codeCharacters: 16_000,
  /** Text that is searched for codes at one time. */
  handInBytes: 20 * 1024 * 1024,
  /** A save in a file, as written and after decompression. Those in the browser's storage have no limit. */
  saveBytes: 64 * 1024 * 1024,
  saveExpandedBytes: 256 * 1024 * 1024,
} as const;
