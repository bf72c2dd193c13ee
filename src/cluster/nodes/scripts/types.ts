import { z } from 'zod/mini';
import { anyNumberSchema, stringsSchema, timeSchema } from '../../../base/schemas';
import { SIGNAL_NUMBERS } from '../../../sh/errors';
import type { Signal, SpawnOptions } from '../../../sh/types';

export type HookKind = 'postStart' | 'preStop';
export const PROBE_KINDS = ['startupProbe', 'readinessProbe', 'livenessProbe'] as const;
export type ProbeKind = (typeof PROBE_KINDS)[number];

/** Why a script runs. A container has at most one script in each role. */
export const ROLES = ['main', 'postStart', 'preStop', ...PROBE_KINDS] as const;
export type Role = (typeof ROLES)[number];

export const idOf = (container: string, role: Role): string => `${container} ${role}`;

/** A signal from another process in the container, such as `kubectl exec … kill`. `serial` is its target's. */
const sentSignalSchema = z.object({
  at: timeSchema,
  serial: z.int(),
  signal: z.enum(Object.keys(SIGNAL_NUMBERS) as Signal[]),
});
export type SentSignal = z.infer<typeof sentSignalSchema>;

/** A container's command, probe or hook, with what is needed to run it again. */
export const scriptRecordSchema = z.object({
  container: z.string(),
  role: z.enum(ROLES),
  /** A hook that only sleeps has the milliseconds in place of a command. */
  command: z.union([stringsSchema, anyNumberSchema]),
  startedAt: timeSchema,
  terminatedAt: z.optional(timeSchema),
  signals: z.optional(z.array(sentSignalSchema)),
});
export type ScriptRecord = z.infer<typeof scriptRecordSchema>;

export const logLineSchema = z.object({
  at: timeSchema,
  /** Without its newline. */
  text: z.string(),
  stderr: z.optional(z.boolean()),
  /** No newline followed it. */
  unterminated: z.optional(z.boolean()),
});
export type LogLine = z.infer<typeof logLineSchema>;

/** What scripts need from the container runtime. `container` is the key that the script was started with. */
export interface ScriptOwner {
  spawnOptions(container: string, role: Role): Pick<SpawnOptions, 'machine' | 'env' | 'cwd' | 'stdin'>;
  /** The containers whose processes it can see. */
  sharersOf(container: string): string[];
  /** For a note to the learner. */
  nameOf(container: string): string;
  log(container: string, lines: LogLine[]): void;
  /** `output` is what a probe or hook printed. */
  exited(container: string, role: Role, code: number, output: string): void;
}

/** Programs read and change the world through this, so that a script can be replayed from its tape. */
export interface Recorder {
  /** Reads something for the process that is running now. A replay gets the recorded answer to `question`. */
  observe<T>(question: string, look: () => T): T;
  /** Changes something for the process that is running now. A replay skips the action. */
  perform(question: string, action: () => void): void;
  /** Whether the process that is running now belongs to a container's command, probe or hook. */
  isRecording(): boolean;
}
