import { downloadedTool } from '../sh/tools/load';
import type { GiveWay } from '../workstation/headless';
import type { LabHost } from '../workstation/lab';

export interface PreviewOptions {
  /** Whether a forecast of this text would answer a question that is still open. */
  withholds?: (text: string) => boolean;
  giveWay?: GiveWay;
}

/** Gives a workstation `lab preview`, whose code is downloaded when it is first run. */
export function previewHost(options: PreviewOptions = {}): LabHost {
  return {
    async preview(cluster, proc, args) {
      const { runPreview } = await downloadedTool(import('./index'));
      return runPreview(cluster, proc, args, options);
    },
  };
}
