import { CommandError } from '../sh/errors';
import type { LabHost } from '../workstation/lab';

/** Gives a workstation `lab preview`, whose code is downloaded when it is first run. */
export function previewHost(withholds: (text: string) => boolean = () => false): LabHost {
  return {
    async preview(cluster, proc, args) {
      const { runPreview } = await import('./index').catch(() => {
        throw new CommandError(
          'the lab could not download this tool. Check your connection, then reload the page.',
          126,
        );
      });
      return runPreview(cluster, proc, args, withholds);
    },
  };
}
