import { Editor } from '@monaco-editor/react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import type { FileAnalysis } from '../../../protocol/file-analysis';
import type { FileState } from '../../../protocol/state';
import { useLab } from '../../store';
import { useTheme } from '../../theme';
import { currentFile, editFile, isYaml, takeTextBeforeChange } from '../files';
import { linesToReveal } from '../reveal';
import { showAdvice } from './advice';
import { replaceText } from './edits';
import { type CodeEditor, monaco } from './monaco';
import { fitPastes } from './paste';
import { StatusLine } from './StatusLine';
import { VimBar } from './VimBar';

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  fontFamily: getComputedStyle(document.documentElement).getPropertyValue('--mono'),
  lineHeight: 1.44,
  tabSize: 2,
  detectIndentation: false,
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 10,
  folding: false,
  padding: { top: 6, bottom: 6 },
  minimap: { enabled: false },
  overviewRulerLanes: 0,
  overviewRulerBorder: false,
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 8, horizontalScrollbarSize: 8, useShadows: false },
  renderLineHighlightOnlyWhenFocus: true,
  fixedOverflowWidgets: true,
  wordBasedSuggestions: 'off',
  quickSuggestions: { other: true, strings: true },
  // In YAML, Enter and a space end most lines and keys, and must not pick or summon a suggestion.
  acceptSuggestionOnEnter: 'off',
  suggestOnTriggerCharacters: false,
};

const FONT_SIZE = 12.5;

/** It follows the page's size of type, which presenter mode raises. */
const fontSize = (): number => (parseFloat(getComputedStyle(document.documentElement).fontSize) / 16) * FONT_SIZE;

/** After Escape, Monaco does not see the next Tab, so it moves the focus and does not indent. */
function leaveOnEscapeTab(container: HTMLElement): void {
  let escaped = false;
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Tab' && escaped) event.stopPropagation();
    if (event.key !== 'Shift') escaped = event.key === 'Escape';
  }
  container.addEventListener('keydown', onKeyDown, true);
}

/** The list of suggestions points at an id that none of its rows has. The text field points at the right one. */
function mendSuggestList(container: HTMLElement): void {
  new MutationObserver(() =>
    container.querySelector('.suggest-widget .monaco-list')?.removeAttribute('aria-activedescendant'),
  ).observe(container, { subtree: true, attributeFilter: ['aria-activedescendant'] });
}

/** Highlights the lines that a step or the diagram points to, and scrolls there once. */
function useReveal(editor: CodeEditor | undefined, file: FileState, analysis: FileAnalysis | null): void {
  const reveal = useLab((state) => (state.reveal?.file === file.name ? state.reveal : null));
  const highlight = useMemo(() => editor?.createDecorationsCollection(), [editor]);
  const last = useRef<{ reveal: unknown; revision: number }>(undefined);

  useEffect(() => {
    if (!editor || !highlight) return;
    const isNew = last.current?.reveal !== reveal || last.current.revision !== file.revision;
    const lines = reveal && linesToReveal(reveal, file.text, analysis);
    // Monaco moves a highlight as the learner types, so the old one stays unless the field's new lines are known.
    const follows = reveal && reveal.changedText === undefined;
    if (follows && !isNew && (!lines || reveal.line !== undefined)) return;
    if (!lines) return highlight.clear();
    const range = new monaco.Range(lines.first, 1, lines.last, 1);
    const options = { isWholeLine: true, className: 'revealed-line', linesDecorationsClassName: 'revealed-margin' };
    highlight.set([{ range, options }]);
    if (isNew) editor.revealRangeNearTop(range, monaco.editor.ScrollType.Immediate);
    // With the focus, Ctrl-Z takes the change back.
    if (reveal?.lastChanged !== undefined && last.current?.reveal !== reveal) {
      editor.setPosition({ lineNumber: lines.last, column: Number.MAX_SAFE_INTEGER });
      editor.focus();
    }
    last.current = { reveal, revision: file.revision };
  }, [editor, highlight, reveal, file.text, file.revision, analysis]);
}

export default function MonacoEditor({ file }: { file: FileState }): ReactNode {
  const [editor, setEditor] = useState<CodeEditor>();
  const theme = useTheme();
  const analysis = useLab((state) => (state.analysis?.name === file.name ? state.analysis : null));
  const asksForVim = useLab(({ inVim, editing }) => inVim && editing === file.name);
  const isEditing = useLab(({ editing }) => editing !== null);
  const [vimOffFor, setVimOffFor] = useState<string>();
  if (vimOffFor !== undefined && !isEditing) setVimOffFor(undefined);
  const inVim = asksForVim && vimOffFor !== file.name;
  const options = useMemo(
    () => ({
      ...OPTIONS,
      // Read once the editor is mounted, since the stage may be closing in this same render.
      fontSize: editor ? fontSize() : FONT_SIZE,
      // In vim, Escape changes the mode and would leave a list of suggestions open.
      ...(inVim && { quickSuggestions: false }),
      ariaLabel: `${file.name}${inVim ? ', in vim' : ''}. Escape then Tab leaves.`,
    }),
    [editor, file.name, inVim],
  );
  const takingText = useRef(false);

  useEffect(() => {
    const model = editor?.getModel();
    const latest = currentFile();
    if (!model || latest?.name !== file.name) return;
    takingText.current = true;
    const before = takeTextBeforeChange(latest);
    if (before !== undefined) replaceText(model, before);
    replaceText(model, latest.text);
    takingText.current = false;
  }, [editor, file.name, file.text]);

  useEffect(() => {
    const model = editor?.getModel();
    if (model && analysis?.text === file.text) showAdvice(model, analysis.advice);
  }, [editor, analysis, file.text]);

  useReveal(editor, file, analysis);

  function onMount(mounted: CodeEditor): void {
    leaveOnEscapeTab(mounted.getContainerDomNode());
    mendSuggestList(mounted.getContainerDomNode());
    fitPastes(mounted);
    setEditor(mounted);
  }

  return (
    <>
      <div className="editor-text">
        <Editor
          path={`file:///lab/${encodeURIComponent(file.name)}`}
          defaultLanguage={isYaml(file.name) ? 'yaml' : 'plaintext'}
          defaultValue={file.text}
          theme={`lab-${theme}`}
          options={options}
          loading={null}
          onMount={onMount}
          onChange={(text = '') => takingText.current || editFile(file.name, text)}
        />
      </div>
      {editor && <StatusLine editor={editor} />}
      {editor && inVim && <VimBar key={file.name} editor={editor} onTurnOff={() => setVimOffFor(file.name)} />}
    </>
  );
}
