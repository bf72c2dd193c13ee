import { LIMITS } from '../../base/limits';
import { download } from '../download';
import { reopen } from '../open';
import { lab, useLab } from '../store';
import { beginWork } from './saves';

const lessonId = (): string => useLab.getState().lesson!.id;

export async function exportWork(): Promise<void> {
  download(`${lessonId()}.daemonset-lab.json`, await lab.save(), 'application/json');
}

/** The file becomes a piece of work of its own, beside the one that was open. */
export async function importWork(file: File): Promise<void> {
  if (file.size > LIMITS.saveBytes)
    throw new Error(
      `${file.name} is larger than the limit of ${LIMITS.saveBytes / 2 ** 20} MiB, so it was not opened.`,
    );
  const saved = await file.text();
  await reopen({ saved, ownProgress: useLab.getState().progress }, () => beginWork({ saved }).markChanged());
}

export async function downloadBundle(): Promise<void> {
  download(`${lessonId()}-kind.zip`, await lab.bundle(), 'application/zip');
}
