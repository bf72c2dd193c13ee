import { downloadedTool } from '../../sh/tools/load';
import type { Command } from '../command';

export const kustomize: Command = {
  path: 'kustomize',
  flags: ['load-restrictor', 'output'],
  run: async (call) => (await downloadedTool(import('../kustomize/command'))).runKustomize(call),
};
