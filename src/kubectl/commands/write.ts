import type { Command } from '../command';
import { annotate } from './annotate';
import { apply, viewLastApplied } from './apply';
import { autoscale } from './autoscale';
import { cordon, uncordon } from './cordon';
import { create } from './create';
import { createConfigMap, createSecret } from './create-data';
import { RBAC_GENERATORS } from './create-rbac';
import { SIMPLE_GENERATORS } from './create-simple';
import { deleteCommand } from './delete';
import { diff } from './diff';
import { drain } from './drain';
import { edit } from './edit';
import { exec } from './exec';
import { expose } from './expose';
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
import { wait } from './wait';

export const WRITE_COMMANDS: readonly Command[] = [
  apply,
  viewLastApplied,
  diff,
  replace,
  patch,
  edit,
  deleteCommand,
  label,
  annotate,
  create,
  createConfigMap,
  createSecret,
  ...SIMPLE_GENERATORS,
  ...RBAC_GENERATORS,
  run,
  expose,
  setImage,
  setEnv,
  setResources,
  setServiceAccount,
  setSelector,
  scale,
  autoscale,
  rolloutStatus,
  rolloutHistory,
  rolloutUndo,
  rolloutRestart,
  rolloutPause,
  rolloutResume,
  taint,
  cordon,
  uncordon,
  drain,
  logs,
  exec,
  wait,
];
