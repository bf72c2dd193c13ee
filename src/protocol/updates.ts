// The worker sends only what changed. These put an update together with what the page already has.

import type { FileState, TranscriptEntry, Update } from './state';

export function mergeTranscript(entries: TranscriptEntry[], change: Update['transcript']): TranscriptEntry[] {
  if (!change) return entries;
  const byId = new Map([...entries, ...change.changed].map((entry) => [entry.id, entry]));
  return [...byId.values()].filter(({ id }) => id >= change.first && id <= change.last).sort((a, b) => a.id - b.id);
}

export function mergeFiles(files: FileState[], change: Update['files']): FileState[] {
  if (!change) return files;
  const byName = new Map(files.map((file) => [file.name, file]));
  return change.map((file) => (typeof file === 'string' ? byName.get(file)! : file));
}
