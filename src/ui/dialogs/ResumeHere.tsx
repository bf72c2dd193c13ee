// A link opens in a tab of its own, where nothing is reported to a course. So an embedded lab also takes one by pasting.

import { type ReactNode, useState } from 'react';
import { Button } from '../controls/Button';
import { stateIn } from '../embedding/pasted-link';
import { messageOf } from '../notices';
import { openLink } from '../open';
import { useLab } from '../store';
import { IS_FRAMED, OPTIONS } from '../url';
import { openDialog } from './state';

const IS_EMBEDDED = IS_FRAMED || OPTIONS.scorm !== undefined || OPTIONS.assignment !== undefined;

export function ResumeHereNote(): ReactNode {
  if (!IS_EMBEDDED) return null;
  return (
    <p>
      To carry on in this page, come back and <strong>paste the link under More, Saved work</strong>. In a tab of its
      own it opens the whole lesson, and what you pass there is not reported here.
    </p>
  );
}

export function ResumeHereField(): ReactNode {
  const [text, setText] = useState('');
  const [problem, setProblem] = useState('');
  if (!IS_EMBEDDED) return null;

  async function resume(): Promise<void> {
    try {
      await openLink(stateIn(text, useLab.getState().lesson!));
      openDialog(null);
    } catch (error) {
      setProblem(messageOf(error));
    }
  }
  return (
    <>
      {/* A sandboxed frame may submit no form. */}
      <div className="field-row">
        <label className="field">
          Link to resume from
          <input
            value={text}
            placeholder="Paste it here"
            onChange={(event) => setText(event.target.value)}
            onKeyDown={({ key }) => key === 'Enter' && void resume()}
          />
        </label>
        <Button label="Resume" onClick={() => void resume()} />
      </div>
      {problem && (
        <p className="dialog-warning tone-red" role="alert">
          {problem}
        </p>
      )}
    </>
  );
}
