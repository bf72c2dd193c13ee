import type { Command } from '../command';
import { apiResources, apiVersions } from './api-resources';
import { canI, whoami } from './auth';
import { clusterInfo } from './cluster-info';
import { CONFIG_COMMANDS } from './config';
import { describe } from './describe';
import { events } from './events';
import { explain } from './explain';
import { get } from './get';
import { help, options } from './help';
import { topNode, topPod } from './top';
import { version } from './version';
import { WRITE_COMMANDS } from './write';

export const COMMANDS: readonly Command[] = [
  get,
  describe,
  events,
  topNode,
  topPod,
  explain,
  apiResources,
  apiVersions,
  canI,
  whoami,
  clusterInfo,
  version,
  help,
  options,
  ...CONFIG_COMMANDS,
  ...WRITE_COMMANDS,
];
