import { Undo2 } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { type FileAnalysis, lineOf } from '../../protocol/file-analysis';
import type { FileState } from '../../protocol/state';
import { Button } from '../controls/Button';
import { KeyRow } from '../shell/KeyRow';
import { useLab } from '../store';
import { interrupt } from '../terminal/typed';
import { editFile } from './files';
import { PreviewLine } from './PreviewLine';
import { Problem } from './Problem';
import { linesToReveal } from './reveal';
import { usePlainEditing } from './usePlainEditing';

const LINE_HEIGHT = 22;
const CARET_MARGIN = 16;
const SEVERITIES = ['error', 'warning', 'info'];

/** The line of the field that the API server's message names. */
function lineNamedIn(refusal: string, analysis: FileAnalysis | null): number | undefined {
  const outline = analysis?.outlines.find(({ kind }) => kind === 'DaemonSet');
  const [path] = /\b(spec|metadata)(\.[\w-]+|\[\d+\])+/.exec(refusal) ?? [];
  return outline && path ? lineOf(outline, path.replaceAll(/\[(\d+)\]/g, '.$1')) : undefined;
}

/** A browser scrolls only as far as the caret needs, which would leave the start of every line out of view. */
function showCaret(scroller: HTMLElement | null, field: HTMLTextAreaElement | null): void {
  if (!scroller || !field || field !== document.activeElement || field.selectionStart !== field.selectionEnd) return;
  const lines = field.value.slice(0, field.selectionStart).split('\n');
  const { font, letterSpacing } = getComputedStyle(field);
  const ruler = Object.assign(document.createElement('canvas').getContext('2d')!, { font, letterSpacing });
  const x = scroller.firstElementChild!.clientWidth + ruler.measureText(lines.at(-1)!).width + CARET_MARGIN;
  const y = lines.length * LINE_HEIGHT;
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = scroller;
  scroller.scrollTo({
    left: x <= clientWidth ? 0 : Math.max(scrollLeft, x - clientWidth),
    top: Math.min(Math.max(scrollTop, y - clientHeight), y - LINE_HEIGHT),
  });
}

/** A text field with line numbers, for touch screens. */
export default function PlainEditor({ file }: { file: FileState }): ReactNode {
  const analysis = useLab((state) => (state.analysis?.name === file.name ? state.analysis : null));
  const refusal = useLab(({ diagram }) => (diagram?.preview?.outdated ? undefined : diagram?.preview?.refusal));
  const reveal = useLab((state) => (state.reveal?.file === file.name ? state.reveal : null));
  const scroller = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLTextAreaElement>(null);
  const scrolledTo = useRef<unknown>(undefined);
  const lines = file.text.split(/\r?\n/);
  const revealed = reveal && linesToReveal(reveal, file.text, analysis);
  const advice = (analysis?.advice ?? []).toSorted(
    (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
  );
  // The advice on a missing namespace says the same as the refusal, and can mend it.
  const mending = refusal && /namespaces ".*" not found/.test(refusal) && advice.find(({ create }) => create);
  const refused = refusal && { severity: 'error' as const, message: refusal, line: lineNamedIn(refusal, analysis) };
  const first = advice[0]?.severity === 'error' ? undefined : mending || refused;
  const problems = first ? [first, ...advice.filter((each) => each !== first)] : advice;
  const [worst] = problems;
  const worstLine = worst?.line;
  const scrollToLine = (line: number): void => scroller.current?.scrollTo({ top: (line - 2) * LINE_HEIGHT, left: 0 });
  const followCaret = (): void => void requestAnimationFrame(() => showCaret(scroller.current, field.current));
  const { handlers, undo } = usePlainEditing(file, field, followCaret);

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

  useEffect(() => {
    scroller.current!.scrollLeft = 0;
  }, [file.name]);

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
            wrap="off"
            spellCheck={false}
            autoCapitalize="off"
            autoComplete="off"
            autoCorrect="off"
            {...handlers}
            onSelect={followCaret}
            onBlur={() => scroller.current?.scrollTo({ left: 0 })}
          />
        </div>
      </div>
      {undo && (
        <Button
          className="small plain-undo"
          label="Undo edit"
          icon={Undo2}
          iconOnly
          onMouseDown={(event) => event.preventDefault()}
          onClick={undo}
        />
      )}
      {worst && (
        <Problem
          problem={analysis?.text === file.text ? worst : { ...worst, fix: undefined }}
          count={problems.length}
          onGo={goToProblem}
          onFix={(text) => editFile(file.name, text)}
        />
      )}
      <PreviewLine />
      <KeyRow onInterrupt={interrupt} />
    </>
  );
}
