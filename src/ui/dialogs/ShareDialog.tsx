import { FileDown, Package } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../controls/Button';
import { CopyButton } from '../controls/CopyButton';
import { attempt } from '../notices';
import { downloadBundle, exportWork } from '../saving/transfer';
import { Dialog } from './Dialog';
import { shareAddress, useSharedState } from './useSharedState';

function LinkField({ withProgress }: { withProgress: boolean }): ReactNode {
  const shared = useSharedState(true, withProgress);
  if (shared === undefined) return <p className="dialog-note field-pending">Packing the cluster…</p>;
  if (shared === null || shared instanceof Error)
    return (
      <p className="dialog-warning tone-amber" role="alert">
        {shared?.message ?? 'This cluster and its files are too large for a link.'} Send them as a file, which opens
        under More, Saved work.
      </p>
    );
  const address = shareAddress(shared.state);
  return (
    <>
      <div className="field-row">
        <label className="field">
          Link
          <input readOnly value={address} onFocus={(event) => event.target.select()} />
        </label>
        <CopyButton text={address} className="primary" />
      </div>
      <p className="dialog-note">
        {address.length.toLocaleString('en')} characters. No server is involved: the state is in the address itself
        {shared.leftOut.length > 0 && `, less ${new Intl.ListFormat('en').format(shared.leftOut)}`}.
      </p>
    </>
  );
}

export function ShareDialog({ withProgress }: { withProgress: boolean }): ReactNode {
  return (
    <Dialog title={withProgress ? 'Carry on later' : 'Share this moment'}>
      <p>
        {withProgress
          ? 'Keep this address. It brings back your cluster, files and progress as they are now.'
          : 'Whoever opens this gets the cluster, the files and the step as they are now. Your progress stays yours.'}
      </p>
      <LinkField withProgress={withProgress} />
      <div className="button-row">
        <Button label="Download as a file" icon={FileDown} onClick={() => attempt(exportWork())} />
        <Button label="Download for kind" icon={Package} onClick={() => attempt(downloadBundle())} />
      </div>
    </Dialog>
  );
}
