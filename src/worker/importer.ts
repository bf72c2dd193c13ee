import type { Imported } from '../import';
import type { ImportReport } from '../protocol/import';
import { downloaded } from '../session/downloaded';
import { giveWay } from './give-way';

/** Builds a dump's cluster beside the session, which goes on meanwhile. A later dump calls off an earlier one. */
export class Importer {
  private current: { progress: number; imported?: Imported } | undefined;

  get progress(): number {
    return this.current?.progress ?? 0;
  }

  async read(text: string): Promise<ImportReport> {
    const mine: Importer['current'] = (this.current = { progress: 0 });
    const { importCluster } = await downloaded(import('../import'));
    mine.imported = await importCluster(text, async (share) => {
      mine.progress = share;
      await giveWay();
      if (this.current !== mine) throw new Error('The import was called off.');
    });
    return mine.imported.report;
  }

  /** Gives the cluster if it is ready, and calls the import off if not. */
  take(): Imported | undefined {
    const imported = this.current?.imported;
    this.current = undefined;
    return imported;
  }
}
