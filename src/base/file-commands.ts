// The commands behind the editor's buttons. A file may have any name.

import { shellWord } from './shell-word';

/** A leading dash would make the name a flag, or standard input. */
const asPath = (name: string): string => (name.startsWith('-') ? `./${name}` : name);

/** kubectl reads the value of `-f` as a line of CSV. */
const asListItem = (text: string): string => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

export const applyCommand = (name: string): string => `kubectl apply -f ${shellWord(asListItem(asPath(name)))}`;

export const renameCommand = (from: string, to: string): string =>
  `mv ${shellWord(asPath(from))} ${shellWord(asPath(to))}`;
