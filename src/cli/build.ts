import { plural } from '../base/plural';
import type { Lesson } from '../protocol/lesson';
import { withBrand, type Brand } from './brand';
import { CommandError, formatWarning } from './errors';
import { loadLessons } from './lessons';
import { writeSite, writeZip } from './output';
import { inPackage } from './package';
import { scormZip } from './scorm';
import { launchOf } from './scorm-launch';
import {
  isListed,
  lessonsOf,
  readSite,
  withImages,
  withLessons,
  withoutBrokenSample,
  withoutSample,
  withRelease,
  type SiteFiles,
} from './site';

/** The lessons in a folder, and the lab with their images and the site's own title and logo. */
function load(folder: string | undefined, brand: Brand): { lab: SiteFiles; own: Lesson[] } {
  const lab = withBrand(readSite(inPackage('dist')), brand);
  const loaded = folder === undefined ? [] : loadLessons(folder);
  for (const { imageMistakes, imageWarnings } of loaded)
    for (const mistake of [...imageMistakes, ...imageWarnings]) console.error(formatWarning(mistake));
  return { lab: withImages(lab, loaded), own: loaded.map(({ lesson }) => lesson) };
}

export function buildSite(folder: string | undefined, out: string, builtIn: boolean, brand: Brand): void {
  const { lab, own } = load(folder, brand);
  const kept = lessonsOf(lab).filter((lesson) => builtIn || !isListed(lesson));
  const site = withRelease(withoutBrokenSample(withLessons(lab, [...own, ...kept])));
  writeSite(site, out);
  console.log(`Wrote a site with ${plural(lessonsOf(site).filter(isListed).length, 'lesson')} to ${out}`);
}

export async function buildScorm(
  folder: string | undefined,
  out: string,
  { lesson, steps, assignment }: Partial<Record<'lesson' | 'steps' | 'assignment', string>>,
  brand: Brand,
): Promise<void> {
  const { lab, own } = load(folder, brand);
  if (lesson === undefined && assignment === undefined && own.length > 1)
    throw new CommandError(
      `A SCORM zip holds one lesson. Choose it with --lesson: ${own.map(({ id }) => id).join(', ')}.`,
    );
  const site = withLessons(withoutSample(lab), [...own, ...lessonsOf(lab)]);
  const wanted =
    assignment === undefined ? { lesson: lesson ?? (own[0] ?? lessonsOf(lab)[0]!).id, steps } : { assignment };
  const launch = await launchOf(wanted, lessonsOf(site));
  const path = writeZip(scormZip(site, launch), out, `${launch.id}.zip`);
  console.log(`Wrote a SCORM 1.2 zip of ${launch.what} to ${path}`);
}
