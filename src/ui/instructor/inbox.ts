// The codes that the instructor has pasted or dropped. The browser keeps them until they are cleared.

import { z } from 'zod/mini';
import { create } from 'zustand';
import { plural } from '../../base/plural';
import { findHandIns, type Found } from '../../classwork/hand-in';
import { notify } from '../notices';
import { readJson, writeText } from '../saving/storage';

const KEY = 'hand-ins';
const MOST_SKIPPED = 500;

const inbox = z.object({
  codes: z.array(z.string()),
  /** A sentence for each code or file that was skipped. */
  skipped: z.array(z.string()),
  /** Names whose hand-ins from several browsers are one person's. */
  samePerson: z.array(z.string()),
});

export type Inbox = z.infer<typeof inbox>;

const EMPTY: Inbox = { codes: [], skipped: [], samePerson: [] };

const stored = (): Inbox => inbox.safeParse(readJson(KEY, 'site')).data ?? EMPTY;

export const useInbox = create<Inbox>(stored);

/** Two tabs then add to one heap, and neither writes over the other's codes. */
export function watchOtherTabs(): () => void {
  function catchUp({ key }: StorageEvent): void {
    if (key?.endsWith(KEY)) useInbox.setState(stored());
  }
  addEventListener('storage', catchUp);
  return () => removeEventListener('storage', catchUp);
}

export function changeInbox(changes: Partial<Inbox>): void {
  useInbox.setState(changes);
  if (!writeText(KEY, JSON.stringify(useInbox.getState()), 'site'))
    notify({
      title: 'These results cannot be saved',
      message: 'This browser’s storage is blocked or full. Download the CSV before you leave the page.',
    });
}

/** Text to search, or why a file could not be read. */
export type Source = { name: string } & ({ text: string } | { problem: string });

function faultOf(found: Found, source: string): string[] {
  if (!('fault' in found)) return [];
  const code = `${found.label ? `The code of ${found.label}` : 'A code'}, on line ${found.line} of ${source},`;
  return found.fault === 'newer'
    ? [`${code} is from a newer version of the lab. Reload this page, and add it again.`]
    : [`${code} has been cut short or changed. Ask for it again.`];
}

/** Gives a sentence on what came of it, and whether any code was there at all. */
export function addSources(sources: Source[]): { said: string; foundAny: boolean } {
  const before = useInbox.getState();
  const searched = sources.map((source) => ({ source, found: 'text' in source ? findHandIns(source.text) : [] }));
  const sound = searched.flatMap(({ found }) => found.flatMap((each) => ('code' in each ? each.code : [])));
  const skipped = searched.flatMap(({ source, found }) => {
    if ('problem' in source) return `${source.name} ${source.problem}`;
    if (found.length === 0 && sources.length > 1) return `${source.name} holds no code.`;
    return found.flatMap((each) => faultOf(each, source.name));
  });
  if (sound.length + skipped.length === 0)
    return { said: `There is no code in ${sources[0]?.name ?? 'it'}. A code begins with DSLAB.`, foundAny: false };
  const codes = [...new Set([...before.codes, ...sound])];
  changeInbox({ codes, skipped: [...new Set([...before.skipped, ...skipped])].slice(-MOST_SKIPPED) });
  const added = codes.length - before.codes.length;
  const said = [
    `Added ${plural(added, 'hand-in')}.`,
    sound.length > added && `Left out ${plural(sound.length - added, 'duplicate')}.`,
    skipped.length > 0 && `Skipped ${skipped.length}.`,
  ];
  return { said: said.filter(Boolean).join(' '), foundAny: true };
}
