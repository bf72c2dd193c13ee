import type { LabMethods } from '../protocol/messages';
import { editorSchema } from '../session/editor-schema';
import type { Session } from '../session/session';
import type { Pacer } from './pacer';

/** An answer that comes as time passes, so the worker must not wait for it before it goes on. */
export class Later<T> {
  constructor(readonly promise: Promise<T>) {}
}

type Answer<T> = T | Promise<T> | Later<T>;

export type Methods = {
  [M in Exclude<keyof LabMethods, 'open'>]: (...args: Parameters<LabMethods[M]>) => Answer<ReturnType<LabMethods[M]>>;
};

const FASTEST = 60;

export function methodsOf(session: Session, pacer: Pacer): Methods {
  const { terminal, desk, course } = session;
  /** A jump through the old world must not go on in the new one. */
  const travel = (replaceWorld: () => Promise<void>) => (): Promise<void> => {
    pacer.endJump();
    return replaceWorld();
  };
  return {
    run: (command) => new Later(session.run(command)),
    input: (text) => terminal.input(text),
    interrupt() {
      pacer.endJump();
      terminal.interrupt();
    },
    isComplete: (command) => session.workstation.isComplete(command),
    complete: (text) => session.workstation.complete(text),
    clearTranscript: () => session.transcript.clear(),

    writeFile: (name, text) => session.writeFile(name, text),
    finishEditing: () => desk.finishEditing(),
    showFile: (name) => void (desk.shown = name),
    editorSchema: () => new Later(editorSchema()),
    follow: (key) => void (session.followed = key),

    goToStep: (id) => session.goToStep(id),
    prepare: travel(() => session.prepare()),
    answer: (question, option) => course.answer(question, option),
    showHint: () => course.showHint(),
    showSolution: () => course.showSolution(),

    undo: travel(() => session.undo()),
    redo: travel(() => session.redo()),
    setPace(pace) {
      pacer.pace = typeof pace === 'number' ? Math.min(Math.max(pace, 1), FASTEST) : pace;
    },
    skipWait: () => new Later(pacer.skip(session.waitIsOver())),
    setAway: (away) => void (pacer.away = away),
  };
}
