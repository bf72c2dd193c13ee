import { Hourglass, LoaderCircle } from 'lucide-react';
import type { ReactNode, Ref } from 'react';
import { type PageState, useLab } from '../store';
import { CommandLines } from './CommandLines';
import { setLine, usePrompt } from './typed';
import { PromptSign } from './Transcript';
import { useLineKeys } from './useLineKeys';

export const KEYS_HELP_ID = 'terminal-keys';

function placeholderOf({ status, shell, editing, transcript }: PageState): string {
  if (status === 'starting') return 'The cluster is starting. You can type already.';
  if (editing !== null) return 'Waiting for you to save or cancel in the editor.';
  if (shell.wantsInput) return 'Reading input. Ctrl-D ends it, Ctrl-C stops.';
  if (shell.running) return 'Running. Ctrl-C stops it; Enter queues what you type.';
  return transcript.some(({ command }) => command !== undefined) ? '' : 'Type help to see what you can run.';
}

export function Prompt({ fieldRef }: { fieldRef: Ref<HTMLTextAreaElement> }): ReactNode {
  const { line, continued, entered } = usePrompt();
  const { directory, running, wantsInput, queued } = useLab((state) => state.shell);
  const starting = useLab(({ status }) => status === 'starting');
  const placeholder = useLab(placeholderOf);
  const { onKeyDown, candidates } = useLineKeys();
  const waiting = starting ? entered.filter((text) => text !== null) : queued;

  function sign(): ReactNode {
    if (continued.length > 0 || wantsInput) return <span className="prompt-sign">&gt;</span>;
    return running ? <LoaderCircle className="spin" aria-hidden /> : <PromptSign directory={directory} />;
  }

  return (
    <div className="prompt">
      <div>
        {waiting.length > 0 && (
          <ul className="prompt-queue" aria-label="Queued">
            {waiting.map((command, index) => (
              <li key={index}>
                <Hourglass aria-hidden />
                <span>queued: {command}</span>
              </li>
            ))}
          </ul>
        )}
        {continued.map((text, index) => (
          <div key={index} className="terminal-line">
            {index === 0 ? <PromptSign directory={directory} /> : <span className="prompt-sign">&gt;</span>}
            <CommandLines text={text} />
          </div>
        ))}
        <div className="terminal-line">
          {sign()}
          <div className="prompt-field">
            <div className="prompt-copy" aria-hidden>
              <CommandLines text={`${line} `} />
            </div>
            <textarea
              ref={fieldRef}
              aria-label="Command"
              aria-describedby={KEYS_HELP_ID}
              rows={1}
              value={line}
              placeholder={continued.length > 0 ? '' : placeholder}
              spellCheck={false}
              autoCapitalize="off"
              autoComplete="off"
              autoCorrect="off"
              onChange={(event) => setLine(event.target.value)}
              onKeyDown={onKeyDown}
            />
          </div>
        </div>
        <div aria-live="polite">
          {candidates.length > 0 && (
            <ul className="prompt-candidates" aria-label="Completions">
              {candidates.map((candidate) => (
                <li key={candidate}>{candidate}</li>
              ))}
            </ul>
          )}
        </div>
      </div>
    </div>
  );
}
