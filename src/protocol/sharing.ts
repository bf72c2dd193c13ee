export interface SharedState {
  /** For the `state` option in a link's fragment. */
  state: string;
  /** What was left out to make it fit, such as "older events". */
  leftOut: string[];
}
