import type { Command } from '../command';
import { KubectlError } from '../errors';
import { annotate } from './annotate';
import { apply, viewLastApplied } from './apply';
import { cordon, uncordon } from './cordon';
import { create } from './create';
import { SIMPLE_GENERATORS } from './create-simple';
import { deleteCommand } from './delete';
import { describe } from './describe';
import { drain } from './drain';
import { edit } from './edit';
import { exec } from './exec';
import { get } from './get';
import { help, options } from './help';
import { label } from './label';
import { logs } from './logs';
import { patch } from './patch';
import { rolloutHistory } from './rollout-history';
import { rolloutRestart } from './rollout-restart';
import { rolloutStatus } from './rollout-status';
import { rolloutUndo } from './rollout-undo';
import { setImage } from './set-image';
import { taint } from './taint';
import { version } from './version';
import { wait } from './wait';

/** The commands in the first download, grouped as `kubectl --help` groups them. */
export const COMMON_COMMANDS: readonly Command[] = [
  // Basic commands
  create,
  ...SIMPLE_GENERATORS,
  setImage,
  get,
  edit,
  deleteCommand,
  // Deploy commands
  rolloutStatus,
  rolloutHistory,
  rolloutUndo,
  rolloutRestart,
  // Cluster management
  cordon,
  uncordon,
  drain,
  taint,
  // Troubleshooting and debugging
  describe,
  logs,
  exec,
  // Advanced commands
  apply,
  viewLastApplied,
  patch,
  wait,
  // Settings
  label,
  annotate,
  // Other commands
  version,
  help,
  options,
];

/** Every command that the lab simulates. No virtual time passes while the rarer ones download. */
export async function allCommands(): Promise<Command[]> {
  const { RARE_COMMANDS } = await import('./rare').catch(() => {
    throw new KubectlError('the lab could not download this command. Check your connection, then reload the page.');
  });
  return [...COMMON_COMMANDS, ...RARE_COMMANDS];
}
