/** One Pod's life on its node, in virtual milliseconds. A time that has not come is absent. */
export interface PodBar {
  name: string;
  /** The hash of its template, which stays the same when a revision is renumbered. */
  hash: string;
  /** Absent once the revision has left the history. */
  revision?: number;
  image: string;
  created: number;
  ready?: number;
  /** The latest stretches in which it was not ready, after it had been. */
  lapses?: { from: number; to?: number }[];
  deleting?: number;
  ended?: number;
}

export interface TimelineView {
  /** The earliest moment that can be scrubbed to. The latest is the clock's `now`. */
  start: number;
  /** The DaemonSet that the bars belong to, as `namespace/name`. */
  daemonSet?: string;
  lanes: { node: string; bars: PodBar[] }[];
  commands: { at: number; text: string }[];
}

export interface FeedEntry {
  at: number;
  actor: string;
  /** What the actor did, worded to follow the actor's name. */
  text: string;
  node?: string;
  namespace?: string;
}
