import { ChartLine, Check, LoaderCircle, Play } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { Button } from '../controls/Button';
import { CopyButton } from '../controls/CopyButton';
import { runQuery } from '../drawer/state';
import { attempt } from '../notices';
import { lab } from '../store';

/** Ctrl-C gives this status also to a queued command that never started. */
const INTERRUPTED = 130;
const RUN_ICONS = { new: Play, running: LoaderCircle, ran: Check };

/** Lines break between words, where a browser would also break after the hyphen of a flag. */
function Words({ text }: { text: string }): ReactNode {
  return text.split(/(\s+)/).map((part, index) => (index % 2 ? part : <span key={index}>{part}</span>));
}

export function CommandBlock({ text }: { text: string }): ReactNode {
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

  return (
    <div className="snippet command" data-state={state}>
      <pre id={textId}>
        <Words text={text} />
      </pre>
      <div className="snippet-actions">
        <CopyButton text={text} />
        <Button
          className="tinted small"
          label="Run"
          icon={RUN_ICONS[state]}
          aria-describedby={textId}
          onClick={() => attempt(run())}
        />
      </div>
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

function YamlKeys({ text }: { text: string }): ReactNode {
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
