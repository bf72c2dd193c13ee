import '../home/home.css';
import { ArrowRight, Check, Clock3, RotateCcw, Send } from 'lucide-react';
import type { ReactNode } from 'react';
import { type LoadedPart, resultOfAssignment, standingIn } from '../../classwork/parts';
import type { PartRecord } from '../../classwork/record';
import { Button } from '../controls/Button';
import { ProgressMeter } from '../controls/ProgressMeter';
import { ConfirmDialog } from '../dialogs/ConfirmDialog';
import { openDialog, useDialog } from '../dialogs/state';
import { Page } from '../shell/Page';
import { OPTIONS } from '../url';
import HandInDialog from './HandInDialog';
import { PartLink } from './PartLink';
import { startAssignmentOver } from './start';
import { useAssignment } from './state';
import { helpOf, lengthOf, titleOf } from './wording';

function PartCard({ part, record }: { part: LoadedPart; record: PartRecord }): ReactNode {
  const { passed, total, done } = standingIn(part, record);
  const begun = record.size > 0;
  return (
    <li className="card">
      <span className={`card-badge ${done ? 'tone-green' : ''}`} aria-hidden>
        {done ? <Check /> : part.place + 1}
      </span>
      <div className="card-text">
        <h3>
          <PartLink to={part}>{part.title}</PartLink>
        </h3>
        {part.extent && <p>{part.extent}</p>}
      </div>
      <div className="card-status">
        {begun ? (
          <ProgressMeter passed={passed} total={total} />
        ) : (
          <span className="card-length">
            <Clock3 aria-hidden />
            {part.minutes} min
          </span>
        )}
        <span className="card-go" aria-hidden>
          {done ? 'Review' : begun ? 'Continue' : 'Start'}
          <ArrowRight />
        </span>
      </div>
    </li>
  );
}

function StartOver(): ReactNode {
  return (
    <ConfirmDialog
      title="Start the assignment over?"
      keep="Keep my work"
      drop="Delete and start over"
      onDrop={startAssignmentOver}
    >
      This deletes your name, your results, and each part’s cluster and files. It cannot be undone. If somebody else is
      to use this browser, hand in first.
    </ConfirmDialog>
  );
}

export function Overview(): ReactNode {
  const { assignment, parts, record } = useAssignment();
  const dialog = useDialog();
  const next = parts.find((part) => !standingIn(part, record.parts[part.place]!).done);
  const begun = record.parts.some(({ size }) => size > 0);
  const { passed, total } = resultOfAssignment(parts, record);
  return (
    <Page
      title={titleOf(assignment)}
      lead={
        <>
          {lengthOf(parts)}. {helpOf(assignment)}{' '}
          {OPTIONS.scorm
            ? 'Your course gets your score as you go.'
            : 'Your work stays in this browser until you hand it in.'}
        </>
      }
    >
      <div className="button-row page-actions">
        {next && (
          <PartLink to={next} className="button primary">
            {begun ? 'Continue' : 'Start'}
            <ArrowRight aria-hidden />
          </PartLink>
        )}
        {begun && (
          <>
            <Button
              className={next ? '' : 'primary'}
              label="Hand in"
              icon={Send}
              onClick={() => openDialog('handIn')}
            />
            <ProgressMeter passed={passed.length} total={total} />
          </>
        )}
      </div>
      <h2 className="eyebrow">What to do</h2>
      <ol className="cards">
        {parts.map((part) => (
          <PartCard key={part.place} part={part} record={record.parts[part.place]!} />
        ))}
      </ol>
      {begun && !OPTIONS.scorm && (
        <p className="page-foot">
          <Button className="quiet small" label="Start over" icon={RotateCcw} onClick={() => openDialog('startOver')} />
        </p>
      )}
      {dialog === 'handIn' && <HandInDialog />}
      {dialog === 'startOver' && <StartOver />}
    </Page>
  );
}
