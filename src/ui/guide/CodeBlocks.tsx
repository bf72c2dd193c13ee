import { ChartLine, Check, LoaderCircle, Play } from 'lucide-react';
import { type CSSProperties, type ReactNode, useId, useState } from 'react';
import { Button } from '../controls/Button';
import { CopyButton } from '../controls/CopyButton';
import { runQuery } from '../drawer/state';
import { attempt } from '../notices';
import { lab } from '../store';

/** Ctrl-C gives this status also to a queued command that never started. */
const INTERRUPTED = 130;
const RUN_ICONS = { new: Play, running: LoaderCircle, ran: Check };

/**
 * Each line is a block, so that the style sheet can indent what wraps. It breaks between words, where a browser would
 * also break after the hyphen of a flag, and a closing backslash stays with its word.
 */
function Lines({ text }: { text: string }): ReactNode {
  return text.split(/(?<=\n)/).map((line, row) => (
    <span key={row} className="command-line" style={{ '--indent': /^ */.exec(line)![0].length } as CSSProperties}>
      {line.split(/(\s+)(?!\\\n)/).map((part, index) => (index % 2 || !part ? part : <span key={index}>{part}</span>))}
    </span>
  ));
}

export function CommandBlock({ text, label }: { text: string; label?: string }): ReactNode {
  const [state, setState] = useState<keyof typeof RUN_ICONS>('new');
  const textId = useId();

  async function run(): Promise<void> {
    setState('running');
    let exitCode = INTERRUPTED;
    try {
      ({ exitCode } = await lab.run(text));
    } finally {
      setState(exitCode === INTERRUPTED ? 'new' : 'ran');
    }
  }

  const button = { icon: RUN_ICONS[state], 'aria-describedby': textId, onClick: () => attempt(run()) };
  return (
    <div className={`snippet command ${label ? 'labelled' : ''}`} data-state={state}>
      {label && <Button className={state === 'ran' ? 'tinted' : 'primary'} label={label} {...button} />}
      <pre id={textId}>
        <Lines text={text} />
      </pre>
      {!label && (
        <div className="snippet-actions">
          <CopyButton text={text} />
          <Button className="tinted small" label="Run" {...button} />
        </div>
      )}
    </div>
  );
}

export function OutputBlock({ text }: { text: string }): ReactNode {
  return (
    <figure className="snippet output">
      <figcaption className="eyebrow">Output</figcaption>
      <pre tabIndex={0}>{text}</pre>
    </figure>
  );
}

export function YamlKeys({ text }: { text: string }): ReactNode {
  return text
    .split(/(?<=^[ -]*)(\w[\w./-]*)(?=:(?: |$))/m)
    .map((part, index) => (index % 2 ? <b key={index}>{part}</b> : part));
}

export function CodeBlock({ text, language }: { text: string; language: string }): ReactNode {
  return (
    <div className="snippet" data-language={language}>
      <pre tabIndex={0}>{language === 'yaml' ? <YamlKeys text={text} /> : text}</pre>
      <div className="snippet-actions">
        <CopyButton text={text} />
        {language === 'promql' && (
          <Button className="tinted small" label="Query" icon={ChartLine} onClick={() => runQuery(text)} />
        )}
      </div>
    </div>
  );
}
