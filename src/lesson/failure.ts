export interface Failure {
  message: string;
  /** What was found, for `{value}` in a check's own message. */
  value?: string;
  /** It may yet come right by itself. */
  waiting?: boolean;
  /** It is about to come right, although the cluster is at rest, as when an alert waits for the next scrape. */
  imminent?: boolean;
  /** The answer is not known yet, since a trial on a copy is still running. */
  trying?: boolean;
  /** The message is that of a check in `expect`, which its `after` leaves as it is. */
  worded?: boolean;
}
