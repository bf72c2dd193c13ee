import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { type FileAnalysis, lineOf } from '../../protocol/file-analysis';
import type { FileState } from '../../protocol/state';
import { KeyRow } from '../shell/KeyRow';
import { useLab } from '../store';
import { interrupt } from '../terminal/typed';
import { insertText } from '../text-field';
import { editFile } from './files';
import { Problem } from './Problem';
import { linesToReveal } from './reveal';

const LINE_HEIGHT = 22;
const SEVERITIES = ['error', 'warning', 'info'];

/** The indentation of a new line that follows `before`. */
function indentAfter(before: string): string {
  const line = before.slice(before.lastIndexOf('\n') + 1);
  const depth = /^ *(- +)?/.exec(line)![0].length;
  const opens = /:\s*([|>][-+]?)?$/.test(line);
  return ' '.repeat(opens ? depth + 2 : /:\s/.test(line) ? depth : /^ */.exec(line)![0].length);
}

/** The line of the field that the API server's message names. */
function lineNamedIn(refusal: string, analysis: FileAnalysis | null): number | undefined {
  const outline = analysis?.outlines.find(({ kind }) => kind === 'DaemonSet');
  const [path] = /\b(spec|metadata)(\.[\w-]+|\[\d+\])+/.exec(refusal) ?? [];
  return outline && path ? lineOf(outline, path.replaceAll(/\[(\d+)\]/g, '.$1')) : undefined;
}

/** A text field with line numbers, for touch screens. */
export default function PlainEditor({ file }: { file: FileState }): ReactNode {
  const analysis = useLab((state) => (state.analysis?.name === file.name ? state.analysis : null));
  const refusal = useLab(({ diagram }) =>
    diagram?.preview?.outcome === 'refused' ? diagram.preview.message : undefined,
  );
  const reveal = useLab((state) => (state.reveal?.file === file.name ? state.reveal : null));
  const scroller = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLTextAreaElement>(null);
  const escaped = useRef(false);
  const scrolledTo = useRef<unknown>(undefined);
  const lines = file.text.split('\n');
  const revealed = reveal && linesToReveal(reveal, file.text, analysis);
  const advice = (analysis?.advice ?? []).toSorted(
    (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
  );
  const problems =
    refusal && advice[0]?.severity !== 'error'
      ? [{ severity: 'error' as const, message: refusal, line: lineNamedIn(refusal, analysis) }, ...advice]
      : advice;
  const [worst] = problems;
  const worstLine = worst?.line;
  const scrollToLine = (line: number): void => scroller.current?.scrollTo({ top: (line - 2) * LINE_HEIGHT });

  // A hidden tab cannot scroll, so this waits until it has a size.
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (!revealed || !entry?.contentRect.height || scrolledTo.current === reveal) return;
      scrolledTo.current = reveal;
      scrollToLine(revealed.first);
    });
    observer.observe(scroller.current!);
    return () => observer.disconnect();
  }, [reveal, revealed]);

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const { key, currentTarget: target, shiftKey, nativeEvent } = event;
    const indents = key === 'Tab' && !shiftKey && !escaped.current;
    escaped.current = key === 'Escape';
    if (nativeEvent.isComposing || !(indents || key === 'Enter')) return;
    event.preventDefault();
    insertText(target, indents ? '  ' : `\n${indentAfter(target.value.slice(0, target.selectionStart))}`);
  }

  function goToProblem(): void {
    if (worstLine === undefined) return;
    const end = lines.slice(0, worstLine).join('\n').length;
    field.current!.focus({ preventScroll: true });
    field.current!.setSelectionRange(end, end);
    scrollToLine(worstLine);
  }

  return (
    <>
      <div ref={scroller} className="plain-editor" style={{ lineHeight: `${LINE_HEIGHT}px` }}>
        <pre aria-hidden>{lines.map((_, index) => index + 1).join('\n')}</pre>
        <div data-text={file.text}>
          {revealed && (
            <div
              className="revealed-line"
              style={{
                top: (revealed.first - 1) * LINE_HEIGHT,
                height: (revealed.last - revealed.first + 1) * LINE_HEIGHT,
              }}
            />
          )}
          <textarea
            key={file.name}
            ref={field}
            aria-label={`${file.name}. Escape then Tab leaves.`}
            value={file.text}
            wrap="off"
            spellCheck={false}
            autoCapitalize="off"
            autoComplete="off"
            autoCorrect="off"
            onChange={(event) => editFile(file.name, event.target.value)}
            onKeyDown={onKeyDown}
          />
        </div>
      </div>
      {worst && (
        <Problem
          problem={analysis?.text === file.text ? worst : { ...worst, fix: undefined }}
          count={problems.length}
          onGo={goToProblem}
          onFix={(text) => editFile(file.name, text)}
        />
      )}
      <KeyRow onInterrupt={interrupt} />
    </>
  );
}
