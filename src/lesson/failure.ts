export interface Failure {
  message: string;
  /** What was found, for `{value}` in a check's own message. */
  value?: string;
  /** It may yet come right by itself. */
  waiting?: boolean;
  /** It is about to, although the cluster is at rest. */
  imminent?: boolean;
}
