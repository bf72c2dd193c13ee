import { LoaderCircle } from 'lucide-react';
import { type ReactNode, Suspense, useState } from 'react';
import { useLab } from '../store';
import { usePrompt } from '../terminal/typed';
import { ErrorBoundary } from './ErrorBoundary';
import { ReloadButton } from './ReloadButton';

function Loading({ what }: { what: string }): ReactNode {
  return (
    <p className="pane-placeholder" aria-busy>
      <LoaderCircle className="spin" aria-hidden />
      Loading the {what}…
    </p>
  );
}

/**
 * Holds a large lazy part back until the cluster is up and has taken the commands that were entered while it started.
 * So the part cannot delay the terminal, and if it fails to load, the terminal still works.
 */
export function Deferred({ what, children }: { what: string; children: ReactNode }): ReactNode {
  const [started, setStarted] = useState(false);
  const isUp = useLab(({ clock }) => clock !== null);
  const commandsWait = usePrompt(({ entered }) => !started && entered.length > 0);
  if (!started && isUp && !commandsWait) setStarted(true);
  const failed = useLab(({ status }) => status === 'failed');
  if (!started) return failed ? <p className="pane-placeholder">There is no cluster.</p> : <Loading what={what} />;
  return (
    <ErrorBoundary
      fallback={() => (
        <p className="pane-placeholder" role="alert">
          The {what} could not be shown. The terminal still works.
          <ReloadButton />
        </p>
      )}
    >
      <Suspense fallback={<Loading what={what} />}>{children}</Suspense>
    </ErrorBoundary>
  );
}
