/** Steps, counted from 1, where the lab is known to differ from a recording. docs/fidelity.md explains each. */
export const KNOWN_DIFFERENCES: Record<string, number[]> = {};
