// The commands behind the editor's buttons. A file may have any name.

import { shellWord } from './shell-word';

/** A leading dash would make the name a flag, or standard input. */
const asPath = (name: string): string => (name.startsWith('-') ? `./${name}` : name);

/** kubectl reads the value of `-f` as a line of CSV. */
const asListItem = (text: string): string => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

export const KUSTOMIZATION_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

/** If the file is a kustomization, its directory as a word of a command. */
export function kustomizationDirectory(name: string): string | undefined {
  const slash = name.lastIndexOf('/');
  if (!KUSTOMIZATION_NAMES.includes(name.slice(slash + 1))) return undefined;
  return slash < 0 ? '.' : shellWord(asPath(name.slice(0, slash) || '/'));
}

export function applyCommand(name: string): string {
  const directory = kustomizationDirectory(name);
  return `kubectl apply ${directory ? `-k ${directory}` : `-f ${shellWord(asListItem(asPath(name)))}`}`;
}

export const renameCommand = (from: string, to: string): string =>
  `mv ${shellWord(asPath(from))} ${shellWord(asPath(to))}`;
