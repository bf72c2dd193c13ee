export interface Hint {
  /** In the whole file, from 1. kubectl's own number is often another. */
  line: number;
  message: string;
}
