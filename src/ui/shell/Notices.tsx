import { TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../controls/Button';
import { Ticked } from '../controls/Ticked';
import { dismiss, type Notice, useNotices } from '../notices';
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

/** Notices push the panes down, so that they never cover anything. */
export function Notices(): ReactNode {
  const notices = useNotices();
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
      {notices.map((notice) => (
        <NoticeBar key={notice.message} notice={notice} />
      ))}
    </>
  );
}
