// vim's keys, from monaco-vim, with the commands that write and close a file.

import { initVimMode, StatusBar, VimMode } from 'monaco-vim';
import { attempt } from '../../notices';
import { lab } from '../../store';
import { currentFile, editFile } from '../files';
import type { CodeEditor } from './monaco';

interface Adapter {
  openNotification(text: string): void;
}

/** The part of the library's `Vim` object that is used here. It has no types. */
interface VimApi {
  defineEx(name: string, prefix: string, run: (adapter: Adapter, params: { argString?: string }) => void): void;
  map(keys: string, to: string, mode: string): void;
}

const { Vim } = VimMode as unknown as { Vim: VimApi };

/** Each gives what vim would then say, if anything. */
type ExCommand = (isForced: boolean) => Promise<string | void>;

/** vim ends the last line of a file that it writes. */
function endLastLine(): void {
  const file = currentFile();
  if (file?.text && !file.text.endsWith('\n')) editFile(file.name, `${file.text}\n`);
}

const writeAndQuit: ExCommand = () => {
  endLastLine();
  return lab.finishEditing();
};

const write: ExCommand = async () => {
  endLastLine();
  await lab.keepEdits();
  return 'written';
};

const quit: ExCommand = async (isForced) => {
  if (isForced) return lab.cancelEditing();
  if (!(await lab.closeIfUnchanged())) return 'E37: No write since last change (add ! to override)';
};

const EX_COMMANDS: [name: string, prefix: string, command: ExCommand][] = [
  ['write', 'w', write],
  ['wall', 'wa', write],
  ['update', 'up', write],
  ['quit', 'q', quit],
  ['qall', 'qa', quit],
  ['wq', 'wq', writeAndQuit],
  ['wqall', 'wqa', writeAndQuit],
  ['xit', 'x', async () => ((await lab.closeIfUnchanged()) ? undefined : writeAndQuit(false))],
];

for (const [name, prefix, command] of EX_COMMANDS)
  Vim.defineEx(name, prefix, (adapter, { argString = '' }) => {
    const rest = argString.trim();
    if (rest !== '' && rest !== '!')
      return adapter.openNotification('Naming another file is not simulated in this lab. Save this one, and use cp.');
    attempt(command(rest === '!').then((message) => message && adapter.openNotification(message)));
  });
Vim.map('ZZ', ':x', 'normal');
Vim.map('ZQ', ':q!', 'normal');

/** Names the field for `:` and `/`, and leaves the mode to React. */
class CommandLine extends StatusBar {
  override setMode(): void {}

  override setSec(...args: Parameters<StatusBar['setSec']>): () => void {
    const [prompt] = args;
    if (prompt instanceof DocumentFragment) prompt.querySelector('input')?.setAttribute('aria-label', 'vim command');
    return super.setSec(...args);
  }
}

const EDITING_KEYS = ['Tab', 'Enter', 'Backspace', 'Delete'];

/** Gives the function that takes vim's keys away again. */
export function attachVim(editor: CodeEditor, commandLine: HTMLElement, onMode: (mode: string) => void): () => void {
  // vim would take a selection that is left over for visual mode.
  editor.setPosition(editor.getSelection()?.getStartPosition() ?? { lineNumber: 1, column: 1 });
  const adapter = initVimMode(editor, commandLine, CommandLine);
  let isTyping = false;
  adapter.on('vim-mode-change', ({ mode }: { mode: string }) => {
    isTyping = mode === 'insert' || mode === 'replace';
    onMode(mode);
  });
  // The library lets these through to Monaco, which would change the text. Tab is left to move the focus.
  const keys = editor.onKeyDown((event) => {
    if (isTyping || !EDITING_KEYS.includes(event.browserEvent.key)) return;
    event.stopPropagation();
    if (event.browserEvent.key !== 'Tab') event.preventDefault();
  });
  return () => {
    keys.dispose();
    adapter.dispose();
  };
}
