import { downloadedTool } from '../sh/tools/load';
import type { LabHost } from '../workstation/lab';

/** Gives a workstation `lab preview`, whose code is downloaded when it is first run. */
export function previewHost(withholds: (text: string) => boolean = () => false): LabHost {
  return {
    async preview(cluster, proc, args) {
      const { runPreview } = await downloadedTool(import('./index'));
      return runPreview(cluster, proc, args, withholds);
    },
  };
}
