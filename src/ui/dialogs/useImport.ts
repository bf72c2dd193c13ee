import { useEffect, useRef, useState } from 'react';
import { LIMITS } from '../../base/limits';
import type { ImportReport } from '../../protocol/import';
import { textOf } from '../files';
import { messageOf } from '../notices';
import { lab } from '../store';

const PROGRESS_EVERY = 150;

/** At most one is set. */
export interface ImportState {
  progress?: number;
  problem?: string;
  report?: ImportReport;
}

async function textsOf(files: File[]): Promise<string> {
  if (files.reduce((sum, { size }) => sum + size, 0) > LIMITS.importBytes)
    throw new Error(`The lab imports at most ${LIMITS.importBytes / 2 ** 20} MiB.`);
  return (await Promise.all(files.map(textOf))).join('\n---\n');
}

/** Imports text or files. Another import, or the end of the component, calls off one that is under way. */
export function useImport(): [ImportState, (source: string | File[]) => void] {
  const [state, setState] = useState<ImportState>({});
  const latest = useRef<object>(undefined);
  const isRunning = state.progress !== undefined;

  useEffect(
    () => () => {
      latest.current = undefined;
      lab.forgetDump().catch(() => {});
    },
    [],
  );
  useEffect(() => {
    if (!isRunning) return;
    const show = (progress: number): void => setState((now) => (now.progress === undefined ? now : { progress }));
    const timer = setInterval(() => void lab.dumpProgress().then(show, () => {}), PROGRESS_EVERY);
    return () => clearInterval(timer);
  }, [isRunning]);

  async function run(source: string | File[]): Promise<void> {
    const mine = (latest.current = {});
    const isWanted = (): boolean => latest.current === mine;
    setState({ progress: 0 });
    try {
      const text = typeof source === 'string' ? source : await textsOf(source);
      const report = isWanted() ? await lab.readDump(text) : undefined;
      if (isWanted()) await lab.loadDump();
      if (isWanted()) setState({ report });
    } catch (error) {
      if (isWanted()) setState({ problem: messageOf(error) });
    }
  }
  return [state, (source) => void run(source)];
}
