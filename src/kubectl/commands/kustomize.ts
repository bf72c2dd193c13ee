import type { Command } from '../command';

export const kustomize: Command = {
  path: 'kustomize',
  flags: ['load-restrictor', 'output'],
  run: async (call) => (await import('../kustomize/command')).runKustomize(call),
};
