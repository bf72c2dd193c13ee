export interface SharedState {
  /** For the `state` option in a link's fragment. */
  state: string;
  /** What was left out to make it fit, such as "older events". */
  leftOut: string[];
}

export interface SharingMethods {
  /** The cluster, files and step as short text, or null if they are too large for a link. */
  share(options: { withProgress: boolean; room: number }): SharedState | null;
  /** The whole session, as `open` takes it back. */
  save(): string;
  /** A zip with a kind config, the files and the commands so far. */
  bundle(): Uint8Array<ArrayBuffer>;
}
