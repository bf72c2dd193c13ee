import type { Command } from '../command';
import { findCommand, ROOT } from '../flags/specs';
import { helpText } from '../help';

export const help: Command = {
  path: 'help',
  flags: [],
  async run({ args, proc }) {
    const { spec } = findCommand(args);
    const text = await helpText(spec.path);
    if (spec !== ROOT || args.length === 0) return proc.stdout.write(text);
    const usage = text.slice(text.indexOf('\n\nBasic Commands'));
    proc.stderr.write(`Unknown help topic [${args.map((word) => `\`${word}\``).join(' ')}]\n${usage}`);
  },
};

export const options: Command = {
  path: 'options',
  flags: [],
  async run({ proc }) {
    proc.stdout.write(await helpText('options'));
  },
};
