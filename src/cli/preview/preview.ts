import { basename, dirname, relative, resolve, sep } from 'node:path';
import { watch } from 'chokidar';
import { WORKER_FILE } from '../../offline/release';
import { formatMistake } from '../../lesson/compile/mistakes';
import type { Lesson } from '../../protocol/lesson';
import { commandsOf, questionsOf } from '../../protocol/steps';
import { isIgnored } from '../files';
import { lessonFolders, lessonIdOf, loadLessons, type LoadedLesson } from '../lessons';
import { listen, sendFile } from '../server';
import {
  hashOf,
  lessonsOf,
  PAGE,
  textOf,
  withFiles,
  withImages,
  withLessons,
  withoutOffline,
  type SiteFiles,
} from '../site';
import { pageScript, type PreviewState } from './page-script';

const SCRIPT = 'preview.js';
const STATE = 'preview.json';
/** An editor's save is often several changes. */
const SETTLE_MS = 80;

/** Replaces the service worker of an earlier `serve` on this port, which would go on showing its cached lessons. */
const RETIRING_WORKER = `oninstall = () => skipWaiting();
onactivate = (event) => event.waitUntil(
  registration.unregister().then(() => clients.matchAll()).then((pages) => pages.forEach((page) => page.navigate(page.url))),
);`;

/** All that saved work depends on. Prose is left out, so that rewording a step keeps the author's cluster. */
function revisionOf({ cluster, directory, files, setup, steps }: Lesson): string {
  const workings = steps.map((step) => {
    const { id, start, needs, startsWith, task } = step;
    return [id, start, needs, startsWith, task?.checks, commandsOf(step), questionsOf(step)];
  });
  return hashOf(JSON.stringify([cluster, directory, files, setup, workings]));
}

function previewSite(lab: SiteFiles, loaded: LoadedLesson[], mistakes: string): SiteFiles {
  const lessons = loaded.map(({ lesson }) => lesson);
  const state: PreviewState = {
    version: hashOf(JSON.stringify(lessons)),
    revisions: Object.fromEntries(lessons.map((lesson) => [lesson.id, revisionOf(lesson)])),
    mistakes,
  };
  const site = withoutOffline(withLessons(withImages(lab, loaded), [...lessons, ...lessonsOf(lab)]));
  return withFiles(site, {
    [PAGE]: textOf(site, PAGE).replace('</head>', `<script src="${SCRIPT}"></script></head>`),
    [SCRIPT]: `(${pageScript.toString()})(${JSON.stringify(state)}, '${STATE}');`,
    [STATE]: JSON.stringify(state),
    [WORKER_FILE]: RETIRING_WORKER,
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

/** Serves the lab with an author's lessons. While they have mistakes, the last sound version stays. */
export async function preview(lab: SiteFiles, folder: string, port: number): Promise<void> {
  const ids = lessonFolders(folder).map(lessonIdOf);
  let lessons: LoadedLesson[] = [];
  let site = lab;
  let mistakes = '';
  function load(): void {
    try {
      lessons = loadLessons(folder);
      mistakes = lessons.flatMap(({ imageMistakes }) => imageMistakes.map(formatMistake)).join('\n');
    } catch (error) {
      mistakes = (error as Error).message;
    }
    site = previewSite(lab, lessons, mistakes);
  }

  const address = await listen(port, (...request) => sendFile(site, ...request));
  load();
  await onChange(folder, () => {
    const before = textOf(site, STATE);
    load();
    if (textOf(site, STATE) === before) return;
    if (mistakes) console.error(mistakes);
    else console.log(`Reloaded ${folder}`);
  });
  console.log(`DaemonSet Lab is at ${address}${ids.length === 1 ? `?lesson=${ids[0]}` : ''} (Ctrl-C stops it)`);
  if (mistakes) console.error(mistakes);
}
