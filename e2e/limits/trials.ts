// What the capped process can be asked to do. Each trial starts from the same playground, with a DaemonSet running.

import { loadLessons } from '../../src/cli/lessons';
import { decodeSuspended } from '../../src/embed/suspend-data';
import { QueryError } from '../../src/monitoring/promql/series';
import type { CommandResult } from '../../src/protocol/messages';
import { decodeLink, encodeLink } from '../../src/session/link/link';
import { Publisher } from '../../src/session/publisher';
import { decodeSave, encodeSave } from '../../src/session/save';
import { openSession } from '../../src/session/opening';
import type { Session } from '../../src/session/session';
import { Unopenable } from '../../src/session/stored';
import { checkWorld } from '../../src/cluster/check-world';
import { Pacer } from '../../src/worker/pacer';
import { damage, type Damage } from '../fuzz/damage';

export interface Script {
  /** Typed in the editor first. The last one stays open, so that it is previewed. */
  files?: Record<string, string>;
  commands: string[];
  /** Virtual milliseconds after which Ctrl-C is pressed. */
  patience?: number;
}

const { lesson } = loadLessons('content/playground')[0]!;
const NOTES = 'kept\n';
const KEPT_CHARACTERS = 2000;

let lastBeat = 0;

/** Tells the parent that the engine still gives way between steps, which is when the worker hears Ctrl-C. */
function beat(): void {
  if (performance.now() - lastBeat < 200) return;
  lastBeat = performance.now();
  process.send!('beat');
}

function publish(session: Session): void {
  const [publisher, clock] = [new Publisher(session), new Pacer(session).clock()];
  for (const pane of ['timeline', 'coverage'] as const) {
    publisher.showPane(pane);
    publisher.update(clock);
  }
}

async function run(session: Session, command: string, patience = 600_000): Promise<CommandResult> {
  const result = session.run(command);
  const ended = (): boolean => {
    beat();
    return !session.terminal.commandLine;
  };
  for (const wait of [patience, 1000, 1000, 1000]) {
    await session.advance(session.cluster.world.now + wait, ended);
    if (!ended()) session.terminal.interrupt();
  }
  if (!ended()) throw new Error('Ctrl-C did not end the command');
  const { stdout, stderr, exitCode } = await result;
  return { stdout: stdout.slice(-KEPT_CHARACTERS), stderr: stderr.slice(-KEPT_CHARACTERS), exitCode };
}

const session = await openSession({ lesson });
await run(session, 'kubectl apply -f agent.yaml; kubectl create configmap settings --from-literal a=b; sleep 40');
session.writeFile('notes.txt', NOTES);
const [start, notesPath] = [session.moment(), `${session.workstation.cwd}/notes.txt`];

async function playScript({ files = {}, commands, patience }: Script): Promise<CommandResult[]> {
  await session.restore(start);
  session.history.clear();
  session.undoStack.clear();
  for (const [name, text] of Object.entries(files)) {
    session.writeFile(name, text);
    session.attention.showFile(name);
  }
  const results = [];
  for (const command of commands) results.push(await run(session, command, patience));
  publish(session);
  return results;
}

/** The message of an error of the kind that is meant for the learner. Any other is a fault. */
async function refusal(kind: abstract new (...args: never[]) => Error, work: () => unknown): Promise<string | null> {
  try {
    await work();
    return null;
  } catch (error) {
    if (error instanceof kind && (kind !== Error || error.constructor === Error)) return error.message;
    throw error;
  }
}

function open(stored: { saved: string } | { link: string }): Promise<string | null> {
  return refusal(Unopenable, async () => {
    const opened = await openSession({ lesson, ...stored });
    publish(opened);
    for (const command of ['kubectl get all,nodes -A -o wide', 'kubectl rollout restart ds; sleep 10']) {
      const { stderr } = await run(opened, command);
      if (stderr.includes('could not run this command')) throw new Error(stderr);
    }
    publish(opened);
  });
}

const TRIALS = {
  play: playScript,

  /** Also tells whether the learner's work is still there afterwards, and can be saved. */
  async survive(script: Script): Promise<{ results: CommandResult[]; intact: boolean }> {
    const results = await playScript(script);
    const { stdout } = await run(session, `cat ${notesPath}; kubectl get configmap settings -o name`);
    checkWorld((await decodeSave(await encodeSave(session.toSave()))).moment.world);
    return { results, intact: stdout === `${NOTES}configmap/settings\n` };
  },

  async query({ text, range }: { text: string; range?: number }): Promise<string | null> {
    await session.restore(start);
    return refusal(QueryError, () => session.prometheus.query(text, range));
  },

  open,

  /** Opens a well-formed save or link around a world that has been tampered with. */
  async openDamaged({ as, damages }: { as: 'save' | 'link'; damages: Damage[] }): Promise<string | null> {
    const world = damages.reduce(damage, start.world);
    if (as === 'save')
      return open({ saved: await encodeSave({ lesson: lesson.id, moment: { ...start, world }, history: [] }) });
    const shared = await encodeLink({ lesson: lesson.id, world }, 8000).catch(() => null);
    return shared && open({ link: shared.state });
  },

  decodeLink: (text: string) => refusal(Unopenable, () => decodeLink(text)),
  decodeSave: (text: string) => refusal(Unopenable, () => decodeSave(text)),
  decodeSuspended: (text: string) => refusal(Error, () => decodeSuspended(course, text)),
};

const course = loadLessons('content/day-20')[0]!.lesson;

export type Trials = typeof TRIALS;

process.on('message', ({ name, input }: { name: keyof Trials; input: never }) => {
  TRIALS[name](input).then(
    (value) => process.send!({ value }),
    (error) => process.send!({ fault: error.stack ?? String(error) }),
  );
});
process.send!({});
