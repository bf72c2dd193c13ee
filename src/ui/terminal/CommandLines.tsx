import type { ReactNode } from 'react';

/** A longer text is a pasted file, which is not worth an element for each line. */
const MOST_LINES = 200;

/** A command, with an arrow before each row that only continues the one above. */
export function CommandLines({ text }: { text: string }): ReactNode {
  const lines = text.split(/(?<=\n)/);
  return (
    <span className="command-lines">
      {lines.length > MOST_LINES
        ? text
        : lines.map((line, index) => (
            <span key={index} className="command-line">
              {line}
            </span>
          ))}
    </span>
  );
}
