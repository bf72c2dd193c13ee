import type { Command } from '../command';
import { apiResources, apiVersions } from './api-resources';
import { attach } from './attach';
import { canI, whoami } from './auth';
import { autoscale } from './autoscale';
import { clusterInfo } from './cluster-info';
import { CONFIG_COMMANDS } from './config';
import { cp } from './cp';
import { createConfigMap, createSecret } from './create-data';
import { createJob } from './create-job';
import { RBAC_GENERATORS } from './create-rbac';
import { createToken } from './create-token';
import { debug } from './debug';
import { diff } from './diff';
import { events } from './events';
import { explain } from './explain';
import { expose } from './expose';
import { kustomize } from './kustomize';
import { portForward } from './port-forward';
import { replace } from './replace';
import { rolloutPause, rolloutResume } from './rollout-pause';
import { run } from './run';
import { scale } from './scale';
import { setEnv } from './set-env';
import { setResources } from './set-resources';
import { setSelector } from './set-selector';
import { setServiceAccount } from './set-serviceaccount';
import { topNode, topPod } from './top';

/** The commands that are downloaded when one of them is first needed. */
export const RARE_COMMANDS: readonly Command[] = [
  createConfigMap,
  createSecret,
  createJob,
  createToken,
  ...RBAC_GENERATORS,
  expose,
  run,
  setEnv,
  setResources,
  setServiceAccount,
  setSelector,
  explain,
  rolloutPause,
  rolloutResume,
  scale,
  autoscale,
  clusterInfo,
  topNode,
  topPod,
  attach,
  portForward,
  cp,
  debug,
  canI,
  whoami,
  events,
  diff,
  replace,
  kustomize,
  apiResources,
  apiVersions,
  ...CONFIG_COMMANDS,
];
