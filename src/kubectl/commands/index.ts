import type { Command } from '../command';
import { annotate } from './annotate';
import { apiResources, apiVersions } from './api-resources';
import { apply, viewLastApplied } from './apply';
import { canI, whoami } from './auth';
import { autoscale } from './autoscale';
import { clusterInfo } from './cluster-info';
import { CONFIG_COMMANDS } from './config';
import { cordon, uncordon } from './cordon';
import { create } from './create';
import { createConfigMap, createSecret } from './create-data';
import { createJob } from './create-job';
import { RBAC_GENERATORS } from './create-rbac';
import { SIMPLE_GENERATORS } from './create-simple';
import { deleteCommand } from './delete';
import { describe } from './describe';
import { diff } from './diff';
import { drain } from './drain';
import { edit } from './edit';
import { events } from './events';
import { exec } from './exec';
import { explain } from './explain';
import { expose } from './expose';
import { get } from './get';
import { help, options } from './help';
import { label } from './label';
import { logs } from './logs';
import { patch } from './patch';
import { replace } from './replace';
import { rolloutHistory } from './rollout-history';
import { rolloutPause, rolloutResume } from './rollout-pause';
import { rolloutRestart } from './rollout-restart';
import { rolloutStatus } from './rollout-status';
import { rolloutUndo } from './rollout-undo';
import { run } from './run';
import { scale } from './scale';
import { setEnv } from './set-env';
import { setImage } from './set-image';
import { setResources } from './set-resources';
import { setSelector } from './set-selector';
import { setServiceAccount } from './set-serviceaccount';
import { taint } from './taint';
import { topNode, topPod } from './top';
import { version } from './version';
import { wait } from './wait';

/** Every command that the lab simulates, grouped as `kubectl --help` groups them. */
export const COMMANDS: readonly Command[] = [
  // Basic commands
  create,
  createConfigMap,
  createSecret,
  createJob,
  ...SIMPLE_GENERATORS,
  ...RBAC_GENERATORS,
  expose,
  run,
  setImage,
  setEnv,
  setResources,
  setServiceAccount,
  setSelector,
  explain,
  get,
  edit,
  deleteCommand,
  // Deploy commands
  rolloutStatus,
  rolloutHistory,
  rolloutUndo,
  rolloutRestart,
  rolloutPause,
  rolloutResume,
  scale,
  autoscale,
  // Cluster management
  clusterInfo,
  topNode,
  topPod,
  cordon,
  uncordon,
  drain,
  taint,
  // Troubleshooting and debugging
  describe,
  logs,
  exec,
  canI,
  whoami,
  events,
  // Advanced commands
  diff,
  apply,
  viewLastApplied,
  patch,
  replace,
  wait,
  // Settings
  label,
  annotate,
  // Other commands
  apiResources,
  apiVersions,
  ...CONFIG_COMMANDS,
  version,
  help,
  options,
];
