import { type ReactNode, useState } from 'react';
import { isScored } from '../../protocol/steps';
import { Choice, labelsOf } from '../controls/Choice';
import { CopyField } from '../controls/CopyField';
import { elementSnippet, iframeSnippet } from '../embedding/snippet';
import { PANE_SETS, type PaneSet } from '../panes';
import { useLab } from '../store';
import { addressWith, type UrlOptions } from '../url';
import { Dialog } from './Dialog';
import { ImportedWarning } from './ImportedWarning';
import { isBuiltIn, scormCommand } from './scorm-command';
import { useMomentOnShow } from './useMomentOnShow';
import { PACKING, useSharedState } from './useSharedState';

const DEFAULT_ACCENT = '#2458d3';
const PREVIEW = { width: 1100, scale: 0.5 };

const KINDS = {
  iframe: {
    label: 'Iframe: works anywhere',
    snippet: iframeSnippet,
    reports: 'An iframe alone reports no results. To learn who finished, use the element or a SCORM package.',
  },
  element: {
    label: 'Element: needs a script',
    snippet: elementSnippet,
    reports:
      'The element reports each step passed and the score to your page, as events. A SCORM package reports them to a gradebook.',
  },
};

export function EmbedDialog(): ReactNode {
  const { id: lesson, title, steps } = useLab((state) => state.wholeLesson!);
  const stepOnShow = useLab((state) => state.stepId);
  const [id] = useState(() => Math.random().toString(36).slice(2, 10));
  const [kind, setKind] = useState<keyof typeof KINDS>('iframe');
  const [panes, setPanes] = useState<PaneSet>('all');
  const [theme, setTheme] = useState('auto');
  const [accent, setAccent] = useState(DEFAULT_ACCENT);
  const [range, setRange] = useState({ first: 0, last: steps.length - 1 });
  const [fromHere, setFromHere] = useState(false);
  const { shared, refusal } = useSharedState(fromHere, false);
  const moment = useMomentOnShow();
  const imported = useLab((state) => state.imported);
  /** Until then, a snippet would lack the cluster that was asked for. */
  const ready = !fromHere || shared !== undefined;

  const first = fromHere ? steps.findIndex((step) => step.id === (shared?.step ?? stepOnShow)) : range.first;
  const last = Math.max(first, range.last);
  const stepChoices = steps.map((step, index): [string, string] => [String(index), `${index + 1}. ${step.title}`]);
  const options: UrlOptions = {
    lesson,
    steps: last - first + 1 < steps.length ? `${steps[first]!.id}..${steps[last]!.id}` : undefined,
    panes: panes === 'all' ? undefined : panes,
    theme: theme === 'auto' ? undefined : theme,
    accent: accent === DEFAULT_ACCENT ? undefined : accent.slice(1),
    id,
    state: shared?.state,
  };
  const height = PANE_SETS[panes].heights.fixed;
  const snippet = ready ? KINDS[kind].snippet({ address: addressWith(options), options, title, height }) : undefined;
  const preview = addressWith({ ...options, id: 'preview' });

  return (
    <Dialog title="Embed in your page" wide>
      <div className="embed-builder">
        <div className="embed-options">
          <Choice label="Kind" value={kind} options={labelsOf(KINDS)} onChange={setKind} />
          <Choice label="Panes" value={panes} options={labelsOf(PANE_SETS)} onChange={setPanes} />
          {steps.length > 0 && (
            <>
              <Choice
                label="First step"
                value={String(first)}
                options={fromHere ? [stepChoices[first]!] : stepChoices}
                onChange={(value) => setRange({ ...range, first: Number(value) })}
              />
              <Choice
                label="Last step"
                value={String(last)}
                options={stepChoices.slice(first)}
                onChange={(value) => setRange({ ...range, last: Number(value) })}
              />
            </>
          )}
          <div className="field-row">
            <Choice
              label="Theme"
              value={theme}
              options={[
                ['auto', 'As the reader prefers'],
                ['light', 'Light'],
                ['dark', 'Dark'],
              ]}
              onChange={setTheme}
            />
            <label className="field narrow">
              Accent
              <input type="color" value={accent} onChange={(event) => setAccent(event.target.value)} />
            </label>
          </div>
          <label className="check-field">
            <input type="checkbox" checked={fromHere} onChange={(event) => setFromHere(event.target.checked)} />
            Start from my cluster and files
          </label>
          {imported && <ImportedWarning />}
          {shared && <p className="dialog-note">Readers get them {moment}.</p>}
          {refusal && (
            <p className="dialog-warning tone-amber" role="alert">
              {refusal} Clear the box to get a snippet without them.
            </p>
          )}
        </div>
        <div className="embed-preview" style={{ height: PANE_SETS.all.heights.fixed * PREVIEW.scale }}>
          {ready && (
            <iframe
              key={preview}
              title="Preview"
              src={preview}
              width={PREVIEW.width}
              height={height}
              style={{ scale: PREVIEW.scale }}
            />
          )}
        </div>
      </div>
      <CopyField label="Snippet" text={snippet} placeholder={refusal ? undefined : PACKING} />
      <p className="dialog-note">
        {KINDS[kind].reports} This snippet has its own storage id, so make a new one for each lab on your pages.
      </p>
      {steps.slice(first, last + 1).some(isScored) ? (
        <p className="dialog-note">
          To make a package, install the lab with <code>npm install git+URL_OF_ITS_REPOSITORY</code>. Then
          {!isBuiltIn(lesson) && ', in this lesson’s folder,'} run <code>{scormCommand(lesson, options.steps)}</code>
        </p>
      ) : (
        <p className="dialog-note">There is no task or quiz here for a SCORM package to report.</p>
      )}
    </Dialog>
  );
}
