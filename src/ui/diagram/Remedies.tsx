import { FilePen, Play } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import type { Report } from '../../protocol/markdown';
import { inBrief, remedyHeading, type Remedy } from '../../protocol/groups';
import { Button } from '../controls/Button';
import { Ticked } from '../controls/Ticked';
import { changeFile, useCurrentFile } from '../editor/files';
import { runCommand } from '../store';
import type { Offer } from './useRemedies';

/** For Markdown. */
export function changesOf(offers: Offer[]): Report['changes'] {
  return offers.flatMap(({ cause, remedies = [] }) =>
    remedies.map((remedy, index) => ({ heading: remedyHeading(cause, index), remedy })),
  );
}

function RemedyCard({ remedy: { title, effect, patch, command, file } }: { remedy: Remedy }): ReactNode {
  const open = useCurrentFile();
  // The card goes once its change is made, and would take the focus with it.
  const pressing = (act: () => void) => (event: MouseEvent<HTMLElement>) => {
    event.currentTarget.closest<HTMLElement>('[role=dialog]')?.focus();
    act();
  };
  return (
    <div className="remedy" role="group" aria-label={title.replaceAll('`', '')}>
      <p>
        <b>
          <Ticked text={title} />.
        </b>{' '}
        {effect}
      </p>
      <div>
        {file && (
          <Button
            className="small"
            icon={FilePen}
            label="Put in the file"
            title={file.name}
            disabled={open?.name !== file.name || open.text !== file.before}
            onClick={pressing(() => changeFile(file.name, file))}
          />
        )}
        {command && (
          <Button
            className="small"
            icon={Play}
            label="Run"
            title={command}
            onClick={pressing(() => runCommand(command))}
          />
        )}
      </div>
      <details>
        <summary>The change</summary>
        <pre tabIndex={0}>{patch}</pre>
      </details>
    </div>
  );
}

/** The changes that closed each gap on a copy of the cluster. */
export function Remedies({ offers }: { offers: Offer[] }): ReactNode {
  return offers.map(({ cause, remedies, failure }) => {
    return (
      <section key={cause.reason} aria-busy={!remedies}>
        <h4>{remedyHeading(cause)}</h4>
        {remedies?.map((remedy) => (
          <RemedyCard key={remedy.title} remedy={remedy} />
        ))}
        {!remedies?.length && (
          <small>
            {remedies ? (
              <Ticked text={failure ?? `The lab found no small change for this: ${inBrief(cause.reason)}.`} />
            ) : (
              'Trying changes on a copy…'
            )}
          </small>
        )}
      </section>
    );
  });
}
