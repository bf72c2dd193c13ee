// Gathers the licences of everything in a bundle.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';

const NOTICE_FILE = /^(licen[cs]e|copying|notice|third.?party.?notices)/i;
/** These come already bundled with some of their dependencies, which no bundler of ours then sees. */
const PREBUNDLED = new Map([
  ['just-bash', (name) => !['typescript', 'sql.js', 'run', 'guarded-fetch', 'seek-bzip'].includes(name)],
]);

/** What a package has built in and does not mention. */
const REMARKS = new Map([
  ['monaco-yaml', 'It includes parts of yaml-language-server and vscode-json-languageservice.'],
]);

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

/** The package that a file belongs to, or the folder of generated files that it lies in. */
function sourceOf(file) {
  const path = resolve(file.replace(/^\0/, '')).replaceAll('\\', '/');
  const folder = /^.*\/node_modules\/(@[^/]+\/)?[^/]+|^.*\/src\/.*\/generated(?=\/)/.exec(path)?.[0];
  return folder && existsSync(folder) ? folder : undefined;
}

function installed(name, from) {
  const folder = join(from, 'node_modules', name);
  return existsSync(folder) || dirname(from) === from ? folder : installed(name, dirname(from));
}

function addDependencies(folders, folder, wanted = () => true) {
  for (const name of Object.keys(manifestOf(folder).dependencies ?? {}).filter(wanted)) {
    const dependency = installed(name, folder);
    if (folders.has(dependency)) continue;
    folders.add(dependency);
    addDependencies(folders, dependency);
  }
}

function section(folder, root) {
  const texts = readdirSync(folder)
    .filter((name) => NOTICE_FILE.test(name))
    .map((name) => readFileSync(join(folder, name), 'utf8').trim());
  if (!existsSync(join(folder, 'package.json')))
    return [`Kubernetes, in ${relative(root, folder).replaceAll('\\', '/')} (Apache-2.0)`, ...texts.reverse()];
  const { name, version, license, author } = manifestOf(folder);
  if (!license && texts.length === 0) throw new Error(`${name} is bundled, and states no licence.`);
  const credit = `The package has no licence file. Its author: ${author?.name ?? author ?? 'not stated'}.`;
  if (REMARKS.has(name)) texts.push(REMARKS.get(name));
  return [`${name} ${version} (${license ?? 'see below'})`, ...(texts.length > 0 ? texts : [credit])];
}

/** The text of a notice for a bundle made from these files. */
export function licencesOf(files, root) {
  const folders = new Set([...files].map(sourceOf).filter(Boolean));
  const prebundled = new Set();
  for (const folder of folders) {
    const wanted = existsSync(join(folder, 'package.json')) && PREBUNDLED.get(manifestOf(folder).name);
    if (wanted) addDependencies(prebundled, folder, wanted);
  }
  const sections = [...folders, ...prebundled].map((folder) => section(folder, root).join('\n\n'));
  const own = `DaemonSet Lab\n\n${readFileSync(join(root, 'LICENSE'), 'utf8')}\nIt includes code and data of these projects.`;
  return `${[own, ...new Set(sections.sort())].join(`\n\n${'='.repeat(80)}\n`)}\n`;
}
