import { basename, dirname, relative, resolve, sep } from 'node:path';
import { watch } from 'chokidar';
import { formatMistake } from '../../lesson/compile/mistakes';
import { isIgnored } from '../files';
import { lessonFolders, lessonIdOf, loadLessons, type LoadedLesson } from '../lessons';
import { listen, sendFile } from '../server';
import { hashOf, lessonsOf, PAGE, textOf, withFiles, withImages, withLessons, type SiteFiles } from '../site';
import { hiddenMistakes, revisionOf } from './mistakes';
import { pageScript, type PreviewState } from './page-script';

const SCRIPT = 'preview.js';
const STATE = 'preview.json';
/** An editor's save is often several changes. */
const SETTLE_MS = 80;

function previewSite(lab: SiteFiles, loaded: LoadedLesson[], mistakes: string): SiteFiles {
  const lessons = loaded.map(({ lesson }) => lesson);
  const state: PreviewState = {
    version: hashOf(JSON.stringify(lessons)),
    revisions: Object.fromEntries(lessons.map((lesson) => [lesson.id, revisionOf(lesson)])),
    mistakes,
  };
  const site = withLessons(withImages(lab, loaded), [...lessons, ...lessonsOf(lab)]);
  return withFiles(site, {
    [PAGE]: textOf(site, PAGE).replace('</head>', `<script src="${SCRIPT}"></script></head>`),
    [SCRIPT]: `(${pageScript.toString()})(${JSON.stringify(state)}, '${STATE}');`,
    [STATE]: JSON.stringify(state),
  });
}

/** Watches from the parent, so as to outlive the folder's being deleted and made again. */
function onChange(folder: string, listener: () => void): Promise<void> {
  const parent = dirname(resolve(folder));
  const ignored = (path: string): boolean => {
    const [first, ...rest] = relative(parent, path).split(sep);
    return first !== '' && (first !== basename(resolve(folder)) || rest.some(isIgnored));
  };
  let timer: NodeJS.Timeout | undefined;
  const watcher = watch(parent, { ignored, ignoreInitial: true, depth: 5 })
    .on('error', (error) => console.error(`Changes may be missed: ${(error as Error).message}`))
    .on('all', () => {
      clearTimeout(timer);
      timer = setTimeout(listener, SETTLE_MS);
    });
  return new Promise((ready) => watcher.once('ready', ready));
}

/** Serves the lab with an author's lessons. While they do not compile, the last version that did stays. */
export async function preview(lab: SiteFiles, folder: string, port: number): Promise<void> {
  const ids = lessonFolders(folder).map(lessonIdOf);
  let lessons: LoadedLesson[] = [];
  let site = lab;
  let mistakes = '';
  async function load(): Promise<void> {
    try {
      lessons = loadLessons(folder);
      mistakes = (await Promise.all(lessons.map(hiddenMistakes))).flat().map(formatMistake).join('\n');
    } catch (error) {
      mistakes = (error as Error).message;
    }
    site = previewSite(lab, lessons, mistakes);
  }

  async function reload(): Promise<void> {
    const before = textOf(site, STATE);
    await load();
    if (textOf(site, STATE) === before) return;
    if (mistakes) console.error(mistakes);
    else console.log(`Reloaded ${folder}`);
  }

  await load();
  const address = await listen(port, (...request) => sendFile(site, ...request));
  // One at a time, so that an earlier version never replaces a later one.
  let reloading = Promise.resolve();
  await onChange(folder, () => void (reloading = reloading.then(reload)));
  console.log(`DaemonSet Lab is at ${address}${ids.length === 1 ? `?lesson=${ids[0]}` : ''} (Ctrl-C stops it)`);
  if (mistakes) console.error(mistakes);
}
