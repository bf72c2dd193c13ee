export interface Failure {
  message: string;
  /** What was found, for `{value}` in a check's own message. */
  value?: string;
  /** It may yet come right by itself. */
  waiting?: boolean;
  /** It is about to come right, although the cluster is at rest, as when an alert waits for the next scrape. */
  imminent?: boolean;
}
