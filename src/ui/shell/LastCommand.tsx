import type { ReactNode } from 'react';
import { useLab } from '../store';

/** Where an embed has no terminal, a button's command and its answer still show. */
export function LastCommand(): ReactNode {
  const entry = useLab(({ transcript }) => transcript.findLast(({ command }) => command !== undefined));
  return (
    <pre
      className="last-command"
      role="status"
      aria-label="Last command"
      hidden={!entry}
      tabIndex={0}
      data-failed={!!entry?.exitCode}
    >
      <b>$ {entry?.command}</b>
      {`\n${entry?.chunks.map(({ text }) => text).join('') ?? ''}`.trimEnd()}
    </pre>
  );
}
