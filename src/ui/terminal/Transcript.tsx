import { Lightbulb, Play } from 'lucide-react';
import { memo, type ReactNode, useLayoutEffect, useRef } from 'react';
import { splitOffer } from '../../base/offered-command';
import type { Chunk, TranscriptEntry } from '../../protocol/state';
import { Button } from '../controls/Button';
import { Ticked } from '../controls/Ticked';
import { runCommand, useLab } from '../store';
import { CommandLines } from './CommandLines';
import { passagesOf } from './severity';

/** How near the end still counts as being at it. */
const SLACK_PX = 24;

export function PromptSign({ directory }: { directory: string }): ReactNode {
  return (
    <span className="prompt-sign" aria-hidden>
      <span>{directory}</span> $
    </span>
  );
}

function ChunkView({ chunk: { stream, text }, exitCode }: { chunk: Chunk; exitCode: number | undefined }): ReactNode {
  if (stream === 'stderr')
    return passagesOf(text, exitCode).map((passage, index) => (
      <pre key={index} data-stream={stream} data-severity={passage.severity}>
        {passage.text}
      </pre>
    ));
  if (stream !== 'note') return <pre data-stream={stream}>{text}</pre>;
  const { note, command } = splitOffer(text.trimEnd());
  return (
    <p className="lab-note" data-stream={stream}>
      <Lightbulb aria-hidden />
      <span>
        <strong>Lab note: </strong>
        <Ticked text={note} />
        {command && (
          <span className="lab-note-offer">
            <code>{command}</code>
            <Button className="small" label="Run" icon={Play} onClick={() => runCommand(command)} />
          </span>
        )}
      </span>
    </p>
  );
}

const Entry = memo(function Entry({ entry }: { entry: TranscriptEntry }): ReactNode {
  const { command, directory, chunks, exitCode } = entry;
  return (
    <div className="entry" data-exit-code={exitCode}>
      {command !== undefined && (
        <div className="terminal-line entry-command">
          <PromptSign directory={directory} />
          <CommandLines text={command} />
          {exitCode !== undefined && exitCode !== 0 && <span className="entry-exit">exit {exitCode}</span>}
        </div>
      )}
      {chunks.map((chunk, index) => (
        <ChunkView key={index} chunk={chunk} exitCode={exitCode} />
      ))}
    </div>
  );
});

export function Transcript(): ReactNode {
  const entries = useLab((state) => state.transcript);
  const newestCommand = entries.findLast(({ command }) => command !== undefined)?.id;
  const log = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const commandIsNew = useRef(false);
  const lastTop = useRef(0);

  // Only scrolling up stops the following. Being far from the end is not enough, since new output can cause that.
  function onScroll(): void {
    const { scrollTop, scrollHeight, clientHeight } = log.current!;
    if (scrollHeight - scrollTop - clientHeight < SLACK_PX) following.current = true;
    else if (scrollTop < lastTop.current) following.current = false;
    lastTop.current = scrollTop;
  }

  useLayoutEffect(() => {
    following.current = true;
    commandIsNew.current = true;
  }, [newestCommand]);

  // A new observer is called once before the next paint, after layout. Scrolling any sooner would force an extra layout.
  useLayoutEffect(() => {
    const element = log.current!;
    const observer = new ResizeObserver(() => {
      if (commandIsNew.current) element.scrollLeft = 0;
      commandIsNew.current = false;
      if (following.current) element.scrollTop = element.scrollHeight;
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [entries]);

  return (
    <div ref={log} className="transcript" role="log" aria-label="Transcript" tabIndex={0} onScroll={onScroll}>
      {entries.map((entry) => (
        <Entry key={entry.id} entry={entry} />
      ))}
    </div>
  );
}
