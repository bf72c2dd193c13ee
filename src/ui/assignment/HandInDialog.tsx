import '../dialogs/dialogs.css';
import '../controls/table.css';
import { FileDown } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { LIMITS } from '../../base/limits';
import { type Column, columnsOf, firstAnswer, outcomeOf, recordAt } from '../../classwork/findings';
import { encodeHandIn, labelOf, tidyName } from '../../classwork/hand-in';
import { resultOfAssignment, stepKey } from '../../classwork/parts';
import type { StepRecord } from '../../classwork/record';
import { optionLetter, questionsOf } from '../../protocol/steps';
import { Button } from '../controls/Button';
import { CopyField } from '../controls/CopyField';
import { Dialog } from '../dialogs/Dialog';
import { download } from '../download';
import { minutesAndSeconds } from '../minutes';
import { changeRecord, useAssignment } from './state';
import { helpUsed, titleOf } from './wording';

function Row({ column, record }: { column: Column; record: StepRecord | undefined }): ReactNode {
  const answers = questionsOf(column.step).flatMap((question) => firstAnswer(question, record) ?? []);
  return (
    <tr>
      <th scope="row">{column.title}</th>
      <td className="sentence">{record?.passed ? 'passed' : outcomeOf(column, record)}</td>
      <td>{record && helpUsed(column.step, record)}</td>
      <td>{answers.map(optionLetter).join(', ')}</td>
      <td className="number">{record && minutesAndSeconds(record.seconds)}</td>
    </tr>
  );
}

export default function HandInDialog(): ReactNode {
  const { assignment, parts } = useAssignment.getState();
  // The code holds still while it is being copied.
  const [{ record, at }] = useState(() => ({ record: useAssignment.getState().record, at: Date.now() }));
  const [name, setName] = useState(record.name);
  const code = tidyName(name) === '' ? undefined : encodeHandIn({ assignment, record: { ...record, name }, at });
  const { passed, total } = resultOfAssignment(parts, record);

  function rename(text: string): void {
    setName(text);
    changeRecord((old) => ({ ...old, name: text }));
  }

  function save(): void {
    const words = [titleOf(assignment), name].map(labelOf).filter(Boolean);
    download(`${['hand-in', ...words].join('-')}.txt`, `${code}\n`, 'text/plain');
  }

  return (
    <Dialog title="Hand in" wide>
      <p>
        {total > 0 && `You have passed ${passed.length} of ${total}. `}
        Give your name, and then send the code or the file to your instructor. The lab sends nothing by itself. If you
        do more later, hand in again.
      </p>
      <label className="field">
        Your name
        <input
          value={name}
          maxLength={LIMITS.nameCharacters}
          autoComplete="name"
          data-first-focus
          onChange={(event) => rename(event.target.value)}
        />
      </label>
      <CopyField label="Your code" text={code} placeholder="It appears once you have given your name.">
        <Button label="Download" icon={FileDown} disabled={code === undefined} onClick={save} />
      </CopyField>
      <h3 className="eyebrow">What it holds</h3>
      <p className="dialog-note">
        Your name, the assignment, the date and time, a random number that tells namesakes apart, and this table. It
        holds none of your commands or files.
      </p>
      <div className="table-scroll" style={{ maxHeight: '13rem' }} role="group" aria-label="What it holds" tabIndex={0}>
        <table className="data-table">
          <thead>
            <tr>
              <th>Step</th>
              <th>Result</th>
              <th>Help used</th>
              <th>First answers</th>
              <th className="number">Time</th>
            </tr>
          </thead>
          <tbody>
            {columnsOf(parts).map((column) => (
              <Row key={stepKey(column.part, column.step)} column={column} record={recordAt(column, record)} />
            ))}
          </tbody>
        </table>
      </div>
    </Dialog>
  );
}
