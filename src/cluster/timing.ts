/** Every latency in the simulation, in milliseconds, fitted to the recordings. */
export const TIMING = {
  kubectlCall: 100,
  controllerReaction: 10,
} as const;
