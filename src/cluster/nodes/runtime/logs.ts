import { z } from 'zod/mini';
import { LIMITS } from '../../../base/limits';
import type { Table } from '../../../base/table';
import { defineTable } from '../../table-definition';
import type { World } from '../../world';
import { startUpLines } from '../images/catalog';
import { logLineSchema, type LogLine } from '../scripts/types';
import type { Instance, PodRun } from './pod-runs';

export interface LogSource {
  namespace: string;
  pod: string;
  container: string;
}

export type LogListener = (source: LogSource, line?: LogLine) => void;

/** Lines are kept in chunks, so that an append copies only the last. */
const logSchema = z.object({
  full: z.array(z.array(logLineSchema)),
  open: z.array(logLineSchema),
});
type Log = z.infer<typeof logSchema>;

/** By the container instance's id. */
const LOGS = defineTable({
  name: 'logs',
  row: logSchema,
  abridge: {
    logs: (rows, _, keep) =>
      rows.map(([id, { full, open }]) => [id, { full: [], open: [...full.flat(), ...open].slice(-keep) }]),
  },
});

const CHUNK_LINES = 20;

/** Keeps the last chunk, and as many before it as the limits allow. */
function latest(chunks: LogLine[][]): LogLine[][] {
  let room: number = LIMITS.logCharacters;
  const dropped = chunks.findLastIndex((chunk) => (room -= chunk.reduce((sum, { text }) => sum + text.length, 0)) < 0);
  return chunks.slice(Math.min(dropped + 1, chunks.length - 1)).slice(-LIMITS.logLines / CHUNK_LINES);
}

export class Logs {
  private readonly table: Table<Log>;
  private readonly listeners = new Set<LogListener>();

  constructor(world: World) {
    this.table = world.table(LOGS);
  }

  read(instance: Instance): LogLine[] {
    const { full = [], open = [] } = this.table.get(instance.id) ?? {};
    const { startedAt: at, image, launch } = instance;
    const described = launch.runs === 'daemon' && at > 0 ? startUpLines(image, launch.argv, at) : [];
    return [...described.map((text) => ({ at, text })), ...full.flat(), ...open].slice(-LIMITS.logLines);
  }

  append(run: PodRun, container: string, instanceId: string, lines: LogLine[]): void {
    let { full, open } = this.table.get(instanceId) ?? { full: [], open: [] };
    open = [...open, ...lines.slice(-LIMITS.logLines)];
    if (open.length > CHUNK_LINES) {
      full = [...full];
      while (open.length > CHUNK_LINES) full.push(open.splice(0, CHUNK_LINES));
      full = latest(full);
    }
    this.table.set(instanceId, { full, open });
    if (this.listeners.size > 0) for (const line of lines) this.announce(run, container, line);
  }

  announce({ pod: { metadata } }: PodRun, container: string, line?: LogLine): void {
    // A listener may unsubscribe and subscribe again while it is being called.
    for (const listener of Array.from(this.listeners))
      listener({ namespace: metadata.namespace ?? '', pod: metadata.name, container }, line);
  }

  listen(listener: LogListener): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  remove(instanceId: string): void {
    this.table.delete(instanceId);
  }
}
