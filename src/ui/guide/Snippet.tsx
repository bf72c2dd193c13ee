import './snippet.css';
import { BetweenHorizontalStart } from 'lucide-react';
import { type ReactNode, useEffect, useId, useState } from 'react';
import type { Hunk, SnippetChange } from '../../protocol/file-analysis';
import type { SnippetBlock } from '../../protocol/steps';
import { Button } from '../controls/Button';
import { CopyButton } from '../controls/CopyButton';
import { Ticked } from '../controls/Ticked';
import { changeFile } from '../editor/files';
import { Hunks } from '../editor/Hunks';
import { attempt } from '../notices';
import { lab, useLab } from '../store';
import { YamlKeys } from './CodeBlocks';

/** What a press led to, which holds while the file has this text. */
interface Outcome {
  message: string;
  text: string | undefined;
  refused?: boolean;
}

const textOf = (name: string, { files } = useLab.getState()): string | undefined =>
  files.find((file) => file.name === name)?.text;

function outcomeOf(change: SnippetChange, file: string): Outcome {
  if ('refusal' in change) return { message: change.refusal, text: textOf(file), refused: true };
  const message = change.hunks.length > 0 ? `Changed \`${file}\`.` : `\`${file}\` already has this change.`;
  return { message, text: change.text };
}

/** The lesson's pane is narrow, so the indentation that all lines share is left out. */
function outdented({ line, lines }: Hunk): Hunk {
  const depth = Math.min(...lines.map(({ text }) => (text.trim() ? text.search(/\S/) : Infinity)));
  return { line, lines: lines.map((each) => ({ ...each, text: each.text.slice(depth) })) };
}

/** What Insert would do now. That depends on the cluster too, which each command may change. */
function useChange(snippet: SnippetBlock, wanted: boolean, text: string | undefined): SnippetChange | undefined {
  const [change, setChange] = useState<SnippetChange>();
  const shell = useLab((state) => wanted && state.shell);
  useEffect(() => {
    if (shell) attempt(lab.changeBySnippet(snippet).then(setChange));
  }, [snippet, text, shell]);
  return change;
}

/** YAML with a button that merges it into its file. `asChange` shows it as the lines that would change there. */
export function Snippet({ snippet, asChange = false }: { snippet: SnippetBlock; asChange?: boolean }): ReactNode {
  const { file, path } = snippet;
  const text = useLab((state) => textOf(file, state));
  const change = useChange(snippet, asChange, text);
  const [pressed, setPressed] = useState<Outcome>();
  const captionId = useId();
  const hunks = change && 'hunks' in change ? change.hunks : [];
  const standing = change && hunks.length === 0 ? outcomeOf(change, file) : undefined;
  const outcome = pressed && pressed.text === text ? pressed : standing;

  async function insert(): Promise<void> {
    const made = await lab.changeBySnippet(snippet);
    if ('hunks' in made && made.hunks.length > 0) changeFile(file, made);
    setPressed(outcomeOf(made, file));
  }

  return (
    <figure className="snippet insertable" data-language="yaml">
      <figcaption id={captionId}>
        {file}
        {path && <span> under {path}</span>}
      </figcaption>
      {hunks.length > 0 ? (
        <div className="difference" role="group" aria-label="Change" tabIndex={0}>
          <Hunks hunks={hunks.map(outdented)} />
        </div>
      ) : (
        <pre tabIndex={0}>
          <YamlKeys text={snippet.text} />
        </pre>
      )}
      <div className="snippet-actions">
        <CopyButton text={snippet.text} />
        <Button
          className="tinted small"
          label={asChange ? 'Make this change' : 'Insert'}
          icon={BetweenHorizontalStart}
          aria-describedby={captionId}
          onClick={() => attempt(insert())}
        />
      </div>
      <p className={outcome?.refused ? 'tone-amber' : 'tone-green'} aria-live="polite">
        {outcome && <Ticked text={outcome.message} />}
      </p>
    </figure>
  );
}
