export interface SharedState {
  /** For the `state` option in a link's fragment. */
  state: string;
  /** The step that it opens at. For a past moment, that is the step that was open then. */
  step?: string;
  /** What was left out to make it fit, such as "older events". */
  leftOut: string[];
}

export interface ShareOptions {
  /** The link is for the learner to resume from, not for somebody else. */
  withProgress: boolean;
  /** How many characters it should fit in. */
  room: number;
}
