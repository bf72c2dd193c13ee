import { FileDown, Package } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../controls/Button';
import { CopyButton } from '../controls/CopyButton';
import { download } from '../download';
import { attempt } from '../notices';
import { downloadBundle, exportWork } from '../saving/transfer';
import { lab, useLab } from '../store';
import { Dialog } from './Dialog';
import { ImportedWarning } from './ImportedWarning';
import { ResumeHereNote } from './ResumeHere';
import { useMomentOnShow } from './useMomentOnShow';
import { PACKING, shareAddress, useSharedState } from './useSharedState';

function LinkField({ withProgress }: { withProgress: boolean }): ReactNode {
  const { shared, refusal, tooLarge } = useSharedState(true, withProgress);
  if (refusal !== undefined)
    return (
      <p className="dialog-warning tone-amber" role="alert">
        {refusal} {tooLarge && 'Download a file instead. It opens under More, Saved work.'}
      </p>
    );
  if (!shared) return <p className="dialog-note field-pending">{PACKING}</p>;
  const address = shareAddress(shared);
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

async function downloadForOthers(): Promise<void> {
  const { id } = useLab.getState().lesson!;
  download(`${id}-shared.daemonset-lab.json`, await lab.shareAsFile(), 'application/json');
}

export function ShareDialog({ withProgress }: { withProgress: boolean }): ReactNode {
  const moment = useMomentOnShow();
  const imported = useLab((state) => state.imported);
  const [allowed, setAllowed] = useState(!imported);
  const downloadFile = withProgress ? exportWork : downloadForOthers;
  return (
    <Dialog title={withProgress ? 'Carry on later' : 'Share this moment'}>
      <p>
        {withProgress
          ? 'Keep this address. It brings back your cluster, files and progress as they are now.'
          : `Whoever opens this gets the cluster, the files and the step ${moment}. Your progress, commands and shell variables stay yours.`}
      </p>
      {withProgress && <ResumeHereNote />}
      {imported && (
        <ImportedWarning>
          {!allowed && <Button label="Make the link" onClick={() => setAllowed(true)} />}
        </ImportedWarning>
      )}
      {allowed && <LinkField withProgress={withProgress} />}
      <div className="button-row">
        <Button label="Download as a file" icon={FileDown} onClick={() => attempt(downloadFile())} />
        {!imported && <Button label="Download for kind" icon={Package} onClick={() => attempt(downloadBundle())} />}
      </div>
      {!withProgress && !imported && (
        <p className="dialog-note">The download for kind is for your own machine, so it does hold your commands.</p>
      )}
    </Dialog>
  );
}
