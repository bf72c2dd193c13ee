// Which file the editor shows, and what has been typed into it, which the worker may not have yet.

import { create } from 'zustand';
import type { Hunk } from '../../protocol/file-analysis';
import type { FileState } from '../../protocol/state';
import { WorkerFailure } from '../client';
import { attempt, messageOf } from '../notices';
import { isShown, usePaneChoices } from '../shell/shown-panes';
import { lab, type PageState, useLab } from '../store';
import { changedLines } from './reveal';

interface Typed {
  text: string;
  /** The revision of the file that it was typed into. */
  revision: number;
}

interface FilesState {
  chosen: string | null;
  /** By file name, until something else changes the file. */
  typed: ReadonlyMap<string, Typed>;
}

export const useFiles = create<FilesState>(() => ({ chosen: null, typed: new Map() }));

export function isYaml(name: string): boolean {
  return /\.(ya?ml|json)$/i.test(name);
}

function findFile(files: FileState[], name: string | null): FileState | undefined {
  return files.find((file) => file.name === name);
}

function shownFile({ files }: PageState, chosen: string | null): FileState | undefined {
  return findFile(files, chosen) ?? files.find(({ name }) => isYaml(name)) ?? files[0];
}

function withTyped(file: FileState, typed: Typed | undefined): FileState {
  return typed?.revision === file.revision ? { ...file, text: typed.text } : file;
}

/** The file on show, with the text that the learner sees. */
export function currentFile(): FileState | undefined {
  const { chosen, typed } = useFiles.getState();
  const file = shownFile(useLab.getState(), chosen);
  return file && withTyped(file, typed.get(file.name));
}

export function useCurrentFile(): FileState | undefined {
  const { chosen, typed } = useFiles();
  const file = useLab((state) => shownFile(state, chosen));
  return file && withTyped(file, typed.get(file.name));
}

export function chooseFile(name: string): void {
  useFiles.setState({ chosen: name });
}

export function editFile(name: string, text: string): void {
  const file = findFile(useLab.getState().files, name);
  if (!file) return;
  const entry = { text, revision: file.revision };
  useFiles.setState(({ typed }) => ({ typed: new Map(typed).set(name, entry) }));
  attempt(
    lab.writeFile(name, text).catch((error: unknown) => {
      if (error instanceof WorkerFailure) throw error;
      // The editor must not show text that Apply would not use.
      useFiles.setState(({ typed }) => ({ typed: new Map([...typed].filter(([, each]) => each !== entry)) }));
      throw new Error(`${messageOf(error).replace(/\.?$/, '.')} The editor shows the file as it was.`);
    }),
  );
}

interface Change {
  before: string;
  text: string;
  hunks: Hunk[];
}

let lastChange: (Change & { name: string }) | undefined;

/** Changes a file for the learner, opens it, and points out the changed lines. */
export function changeFile(name: string, change: Change): void {
  const { first, last } = changedLines(change.hunks);
  lastChange = { name, ...change };
  editFile(name, change.text);
  useLab.setState({ reveal: { file: name, line: first, lastChanged: last, changedText: change.text } });
}

/**
 * The text before the last `changeFile`, so that the editor can undo a change made while it was closed. Given only
 * once.
 */
export function takeTextBeforeChange({ name, text }: FileState): string | undefined {
  if (lastChange?.name !== name || lastChange.text !== text) return undefined;
  const { before } = lastChange;
  lastChange = undefined;
  return before;
}

/** The file that the worker knows to be on show. */
let told: string | null = null;

/** Called for a new session, whose revisions have nothing to do with the old one's. */
export function forgetTyped(): void {
  told = null;
  useFiles.setState({ typed: new Map() });
}

function followChanges(state: PageState, before: PageState): void {
  const { files, editing, reveal } = state;
  if (files !== before.files) {
    const typed = [...useFiles.getState().typed].filter(
      ([name, { revision }]) => revision === findFile(files, name)?.revision,
    );
    useFiles.setState({ typed: new Map(typed) });
    const known = new Set(before.files.map(({ name }) => name));
    const added = files.filter(({ name }) => !known.has(name) && isYaml(name));
    const prepared = state.history !== before.history && state.history.undo === 'Prepare';
    if (prepared && reveal) chooseFile(reveal.file);
    else if (added.length === 1 && before.status === 'ready' && editing === null) chooseFile(added[0]!.name);
  }
  if (reveal && reveal !== before.reveal) chooseFile(reveal.file);

  const edited = findFile(files, editing);
  if (edited && edited.revision !== findFile(before.files, before.editing)?.revision) chooseFile(edited.name);
}

/** Opens the file that a step, a command or the diagram points to, and tells the worker which is on show. */
export function watchFiles(): void {
  function tell(): void {
    const name = (isShown('editor') && currentFile()?.name) || null;
    if (name !== told) attempt(lab.showFile((told = name)));
  }
  useLab.subscribe(followChanges);
  useLab.subscribe(tell);
  useFiles.subscribe(tell);
  usePaneChoices.subscribe(tell);
}
