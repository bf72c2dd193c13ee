import { LoaderCircle } from 'lucide-react';
import { type ReactNode, Suspense } from 'react';
import { useLab } from '../store';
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

/** Holds a large lazy part back until the cluster is up, so that it cannot delay the terminal or take it down. */
export function Deferred({ what, children }: { what: string; children: ReactNode }): ReactNode {
  const started = useLab(({ clock }) => clock !== null);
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
