import { ExternalLink } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Assignment, encodeAssignment } from '../../classwork/assignment';
import { titleOf } from '../assignment/wording';
import { Choice, labelsOf } from '../controls/Choice';
import { CopyField } from '../controls/CopyField';
import { elementSnippet, type Embed, iframeSnippet } from '../embedding/snippet';
import { PANE_SETS } from '../panes';
import { addressWith } from '../url';

const FORMS = {
  link: {
    label: 'A link',
    field: 'Link',
    text: ({ address }: Embed): string => address,
    note: 'The link holds the whole assignment, so any change here makes a new one. Learners hand in a code.',
  },
  iframe: {
    label: 'An iframe for your page',
    field: 'Snippet',
    text: iframeSnippet,
    note: 'Learners hand in a code, as with a link.',
  },
  element: {
    label: 'An element for your page',
    field: 'Snippet',
    text: elementSnippet,
    note: 'The element also reports each step passed and the score to your page, as events.',
  },
  scorm: {
    label: 'A SCORM package',
    field: 'Command',
    text: ({ options }: Embed): string =>
      `npx daemonset-lab build --scorm --assignment ${options.assignment} --out assignment.zip`,
    note: 'Run it where the lab is installed, and add the folder of any lesson of your own. The gradebook gets one score.',
  },
};

function embedOf(assignment: Assignment): Embed {
  const options = { assignment: encodeAssignment(assignment) };
  return { address: addressWith(options), options, title: titleOf(assignment), height: PANE_SETS.all.heights.fixed };
}

/** What to give the class. Without an assignment, `missing` says why. */
export function Handout({ assignment, missing }: { assignment?: Assignment; missing: string }): ReactNode {
  const [form, setForm] = useState<keyof typeof FORMS>('link');
  const embed = assignment && embedOf(assignment);
  const { field, text, note } = FORMS[form];
  return (
    <div className="handout">
      <div className="field-row">
        <Choice label="Give it out as" value={form} options={labelsOf(FORMS)} onChange={setForm} />
        {embed && (
          <a className="button" href={embed.address} target="_blank" rel="noreferrer">
            Try it
            <ExternalLink aria-hidden />
          </a>
        )}
      </div>
      <CopyField label={field} text={embed && text(embed)} placeholder={missing} />
      <p className="dialog-note">
        {note} Read the codes on the{' '}
        <a href={addressWith({ page: 'results' })} target="_blank" rel="noreferrer">
          results page
        </a>
        .
      </p>
    </div>
  );
}
