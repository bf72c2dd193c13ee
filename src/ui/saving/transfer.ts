import { LIMITS } from '../../base/limits';
import { download } from '../download';
import { reopen } from '../open';
import { lab, useLab } from '../store';
import { branch } from './saves';

const lessonId = (): string => useLab.getState().lesson!.id;

export async function exportWork(): Promise<void> {
  download(`${lessonId()}.daemonset-lab.json`, await lab.save(), 'application/json');
}

/** The work that was open keeps its slot. */
export async function importWork(file: File): Promise<void> {
  if (file.size > LIMITS.saveBytes)
    throw new Error(
      `${file.name} is larger than the limit of ${LIMITS.saveBytes / 2 ** 20} MiB, so it was not opened.`,
    );
  await reopen({ saved: await file.text() }, branch);
}

export async function downloadBundle(): Promise<void> {
  download(`${lessonId()}-kind.zip`, await lab.bundle(), 'application/zip');
}
