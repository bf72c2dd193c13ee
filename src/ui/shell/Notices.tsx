import { TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../controls/Button';
import { Ticked } from '../controls/Ticked';
import { dismiss, type Notice, notify, useNotices } from '../notices';
import { useWarnings } from '../saving/warnings';
import { useLab } from '../store';
import { ReloadButton } from './ReloadButton';

function NoticeBar({ notice }: { notice: Notice }): ReactNode {
  const { title, message, actions = [] } = notice;
  function act(run?: () => void): void {
    dismiss(notice);
    run?.();
  }
  return (
    <div className="notice tone-amber" role="alert">
      <TriangleAlert aria-hidden />
      <p>
        {title && <strong>{title}. </strong>}
        <Ticked text={message} />
      </p>
      {actions.map(({ label, run }) => (
        <Button key={label} className="small" label={label} onClick={() => act(run)} />
      ))}
      <Button className="quiet small" label="Dismiss" icon={X} iconOnly onClick={() => dismiss(notice)} />
    </div>
  );
}

/** What stays of a lasting warning once its notice is dismissed. It brings the notice back. */
function Sign({ label, notice }: { label: string; notice: Notice }): ReactNode {
  return (
    <button type="button" className="notice sign tone-amber" onClick={() => notify(notice)}>
      <TriangleAlert aria-hidden />
      <strong>{label}.</strong> <u>What can I do?</u>
    </button>
  );
}

/** Notices push the panes down, so that they never cover anything. */
export function Notices(): ReactNode {
  const notices = useNotices();
  const warnings = Object.entries(useWarnings());
  const failure = useLab((state) => state.failure);
  return (
    <>
      {failure !== undefined && (
        <div className="notice tone-red" role="alert">
          <TriangleAlert aria-hidden />
          <p>
            <strong>The simulated cluster is not running. </strong>
            {failure} Reload to carry on from your last save.
          </p>
          <ReloadButton />
        </div>
      )}
      {warnings.map(
        ([label, notice]) => notice && !notices.includes(notice) && <Sign key={label} label={label} notice={notice} />,
      )}
      {notices.map((notice) => (
        <NoticeBar key={notice.message} notice={notice} />
      ))}
    </>
  );
}
