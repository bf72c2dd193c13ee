import '../dialogs/dialogs.css';
import '../controls/table.css';
import './results.css';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { plural } from '../../base/plural';
import { keyOf } from '../../classwork/assignment';
import { findHandIns } from '../../classwork/hand-in';
import { sortHandIns } from '../../classwork/learners';
import { titleOf } from '../assignment/wording';
import { Choice } from '../controls/Choice';
import { Page } from '../shell/Page';
import { linkTo } from '../url';
import { ClassResults } from './ClassResults';
import { changeInbox, useInbox, watchOtherTabs } from './inbox';
import { Intake } from './Intake';

export function ResultsPage(): ReactNode {
  const { codes, samePerson } = useInbox();
  useEffect(watchOtherTabs, []);
  const read = useMemo(() => findHandIns(codes.join('\n')).filter((found) => 'handIn' in found), [codes]);
  const works = useMemo(
    () =>
      sortHandIns(
        read.map(({ handIn }) => handIn),
        samePerson,
      ),
    [read, samePerson],
  );
  // Adding codes turns to the assignment that they are for.
  const [chosen, setChosen] = useState<{ key: string; codes: string[] }>();
  const latest = read.at(-1) && keyOf(read.at(-1)!.handIn.assignment);
  const work = works.find(({ key }) => key === (chosen?.codes === codes ? chosen.key : latest));

  function clear(): void {
    const cleared = new Set(
      read.filter(({ handIn }) => keyOf(handIn.assignment) === work!.key).map(({ code }) => code),
    );
    const left = codes.filter((code) => !cleared.has(code));
    changeInbox({ codes: left, ...(left.length === 0 && { skipped: [], samePerson: [] }) });
  }

  return (
    <Page
      title="Results"
      wide
      lead={
        <>
          See how your class did, from the codes that they handed in. Nothing leaves this browser.{' '}
          <strong>Results come from each learner’s browser and can be forged</strong>, so use them to teach, and not for
          grades that count.
        </>
      }
    >
      <div className="results">
        <Intake />
        {works.length > 1 && (
          <Choice
            label={`These codes are for ${works.length} assignments`}
            value={work!.key}
            options={works.map(({ key, assignment, learners }) => [
              key,
              `${titleOf(assignment)}: ${plural(assignment.parts.length, 'part')}, ${plural(learners.length, 'learner')}`,
            ])}
            onChange={(key) => setChosen({ key, codes })}
          />
        )}
        {work ? (
          <ClassResults work={work} onClear={clear} />
        ) : (
          <p className="dialog-note">
            No codes yet? <a href={linkTo({ page: 'assign' })}>Set an assignment</a>. Each learner gets a code when they
            hand it in.
          </p>
        )}
      </div>
    </Page>
  );
}
