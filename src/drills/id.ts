// Kept apart from the generator, so that a page can link to a drill without loading it.

export const LEVELS = [
  { level: 1, name: 'Easy', faults: 'one fault', minutes: 5 },
  { level: 2, name: 'Medium', faults: 'two faults', minutes: 10 },
  { level: 3, name: 'Hard', faults: 'three faults', minutes: 15 },
] as const;

/** Also the number of faults. */
export type Level = (typeof LEVELS)[number]['level'];

export interface DrillId {
  level: Level;
  seed: number;
}

/** Fresh seeds are below this, so that one can be read out to a class. */
export const SEEDS = 100_000;

export const SEED_PATTERN = '0|[1-9]\\d{0,7}';

export function formatDrillId({ level, seed }: DrillId): string {
  return `drill-${level}-${seed}`;
}

export function parseDrillId(id: string): DrillId | undefined {
  const [, level, seed] = new RegExp(`^drill-([123])-(${SEED_PATTERN})$`).exec(id) ?? [];
  return level ? { level: Number(level) as Level, seed: Number(seed) } : undefined;
}
