import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { scormZip } from '../../src/cli/scorm';
import { launchOf, type Wanted } from '../../src/cli/scorm-launch';
import { lessonsOf, readSite } from '../../src/cli/site';
import type { Host } from './host';
import { DIST } from './site';

/** Puts a SCORM zip on the course's site, in a real SCORM runtime. */
export async function coursePlatform(host: Host, page: Page, wanted: Wanted) {
  const site = readSite(DIST);
  const files = unzipSync(scormZip(site, await launchOf(wanted, lessonsOf(site))));
  for (const [path, bytes] of Object.entries(files)) host.files.set(`course/${path}`, bytes);
  host.files.set('lms.js', readFileSync('node_modules/scorm-again/dist/scorm12.min.js'));
  const launch = /<resource [^>]*href="([^"]+)"/.exec(strFromU8(files['imsmanifest.xml']!))![1];
  return {
    /** Launches it with what the platform has on record. */
    enter: (record: object) =>
      host.show(`<script src="lms.js"></script>
      <script>API = new Scorm12API({ logLevel: 5 }); API.loadFromJSON(${JSON.stringify(record)}, 'cmi')</script>
      <iframe width="1200" height="620" src="course/${launch}"></iframe>`),
    leave: async () => {
      expect(await page.evaluate('API.isTerminated()')).toBe(false);
      await page.evaluate(() => document.querySelector('iframe')!.remove());
      expect(await page.evaluate('API.isTerminated()')).toBe(true);
      const { core, suspend_data, objectives } = await page.evaluate<Record<string, never>>(
        'API.renderCMIToJSONObject().cmi',
      );
      const { student_id, lesson_status, score, exit } = core;
      expect([exit, (suspend_data! as string).length <= 4096]).toEqual(['suspend', true]);
      return { core: { student_id, lesson_status, score }, suspend_data, objectives };
    },
  };
}
