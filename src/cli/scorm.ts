import { escapeUTF8 } from 'entities/escape';
import { unzipSync, zipSync } from 'fflate';
import type { Lesson } from '../protocol/lesson';
import { CommandError } from './errors';
import { isListed, lessonsOf, PAGE, withFiles, withLessons, withoutOffline, type SiteFiles } from './site';

const MANIFEST = 'imsmanifest.xml';
const IDENTIFIER = 'daemonset-lab.';

function manifest({ id, title }: Lesson, paths: string[]): string {
  const name = escapeUTF8(title.replace(/\p{Cc}/gu, ' ').slice(0, 200));
  return `<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="${IDENTIFIER}${id}" version="1"
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
  xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>${name}</title>
      <item identifier="lesson" identifierref="lab" isvisible="true">
        <title>${name}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="lab" type="webcontent" adlcp:scormtype="sco" href="${PAGE}?lesson=${id}&amp;scorm=1">
${paths.map((path) => `      <file href="${escapeUTF8(encodeURI(path))}"/>`).join('\n')}
    </resource>
  </resources>
</manifest>
`;
}

/** A SCORM 1.2 package that launches one of the site's lessons. */
export function scormZip(site: SiteFiles, lessonId: string): Uint8Array {
  const lessons = lessonsOf(site);
  const lesson = lessons.find(({ id }) => id === lessonId);
  if (!lesson) {
    const ids = lessons.filter(isListed).map(({ id }) => id);
    throw new CommandError(`There is no lesson "${lessonId}". The lessons are: ${ids.join(', ')}.`);
  }
  if (lesson.scored.length === 0)
    throw new CommandError(`The lesson "${lessonId}" has no task or quiz, so it could never report completion.`);
  const files = withoutOffline(withLessons(site, [lesson, ...lessons.filter((each) => !isListed(each))]));
  return zipSync(Object.fromEntries(withFiles(files, { [MANIFEST]: manifest(lesson, [...files.keys()]) })));
}

export function isOurZip(bytes: Uint8Array): boolean {
  try {
    const found = unzipSync(bytes, { filter: ({ name }) => name === MANIFEST })[MANIFEST];
    return new TextDecoder().decode(found).includes(`<manifest identifier="${IDENTIFIER}`);
  } catch {
    return false;
  }
}
