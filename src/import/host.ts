import { previewHost, type PreviewOptions } from '../forecast/host';
import { downloadedTool } from '../sh/tools/load';
import type { LabHost } from '../workstation/lab';

/** Gives a workstation `lab preview` and `lab import`, whose code is downloaded when each is first run. */
export function labHost(preview?: PreviewOptions): LabHost {
  return {
    ...previewHost(preview),
    import: async (cluster, proc, args) => (await downloadedTool(import('./index'))).runImport(cluster, proc, args),
  };
}
