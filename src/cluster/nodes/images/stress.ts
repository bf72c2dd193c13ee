import { baseName } from '../../../sh/files';
import type { Usage } from '../machine/stats';

/** A size as dd, head and stress read one: `150M`, `1g`, `4096`. */
export function parseSize(text = ''): number {
  const [, digits, unit = ''] = /^(\d+)([kmg]?)(?:i?b)?$/i.exec(text) ?? [];
  return digits ? Number(digits) * 1024 ** (unit ? 'kmg'.indexOf(unit.toLowerCase()) + 1 : 0) : 0;
}

/** What a `stress` command line asks for; nothing for any other. */
export function stressOf([program = '', ...args]: readonly string[]): Usage {
  if (baseName(program) !== 'stress') return { cpu: 0, memory: 0 };
  const words = args.flatMap((word) => word.split('='));
  const option = (...names: string[]): string | undefined => words.find((_, i) => names.includes(words[i - 1] ?? ''));
  const workers = parseSize(option('--vm', '-m'));
  return { cpu: parseSize(option('--cpu', '-c')), memory: workers * parseSize(option('--vm-bytes') ?? '256M') };
}
