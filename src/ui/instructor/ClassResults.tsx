import { FileDown, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '../../base/plural';
import { csvOf } from '../../classwork/csv';
import { columnsOf } from '../../classwork/findings';
import { labelOf } from '../../classwork/hand-in';
import { type ClassWork, nameKey } from '../../classwork/learners';
import { helpOf, titleOf } from '../assignment/wording';
import { Button } from '../controls/Button';
import { ConfirmDialog } from '../dialogs/ConfirmDialog';
import { openDialog, useDialog } from '../dialogs/state';
import { download } from '../download';
import { Findings } from './Findings';
import { Grid } from './Grid';
import { changeInbox, useInbox } from './inbox';
import { partsOf } from './lessons';
import { useLoaded } from './useLoaded';

function Namesake({ name, browsers, merged }: ClassWork['namesakes'][number]): ReactNode {
  function toggle(): void {
    const others = useInbox.getState().samePerson.filter((key) => key !== nameKey(name));
    changeInbox({ samePerson: merged ? others : [...others, nameKey(name)] });
  }
  return (
    <p className="dialog-warning namesake">
      <span>
        The name <bdi>{name}</bdi> came from {browsers} browsers, and counts as{' '}
        {merged ? 'one person' : `${browsers} people`}.
      </span>
      <Button className="small" label={merged ? 'Keep them apart' : 'It is one person'} onClick={toggle} />
    </p>
  );
}

export function ClassResults({ work, onClear }: { work: ClassWork; onClear(): void }): ReactNode {
  const { key, assignment, learners, namesakes } = work;
  const { value: parts, problem } = useLoaded(key, () => partsOf(assignment));
  const clearing = useDialog() === 'startOver';
  const title = titleOf(assignment);
  const saveCsv = (): void => download(`results-${labelOf(title)}.csv`, csvOf(parts!, learners), 'text/csv');

  return (
    <>
      <div className="results-head">
        <div>
          <h2>{title}</h2>
          <p className="dialog-note">
            {plural(learners.length, 'learner')}. {helpOf(assignment)}
          </p>
        </div>
        <Button className="quiet" label="Clear" icon={Trash2} onClick={() => openDialog('startOver')} />
        <Button className="primary" label="Download CSV" icon={FileDown} disabled={!parts} onClick={saveCsv} />
      </div>
      {problem && (
        <p className="dialog-warning tone-red" role="alert">
          {problem} Open this page on the site where the assignment was set.
        </p>
      )}
      {namesakes.map((namesake) => (
        <Namesake key={namesake.name} {...namesake} />
      ))}
      {parts && (
        <>
          <Grid parts={parts} learners={learners} />
          <Findings columns={columnsOf(parts)} records={learners.map(({ record }) => record)} />
        </>
      )}
      {clearing && (
        <ConfirmDialog title="Clear these results?" keep="Keep them" drop="Clear them" onDrop={onClear}>
          This browser forgets the hand-ins for “{title}”. To see them again, you need their codes.
        </ConfirmDialog>
      )}
    </>
  );
}
