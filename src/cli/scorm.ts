import { escapeUTF8 } from 'entities/escape';
import { unzipSync, zipSync } from 'fflate';
import type { Launch } from './scorm-launch';
import { isListed, lessonsOf, PAGE, withFiles, withLessons, withoutOffline, type SiteFiles } from './site';

const MANIFEST = 'imsmanifest.xml';
const IDENTIFIER = 'daemonset-lab.';

function manifest({ id, title, options }: Launch, paths: string[]): string {
  const name = escapeUTF8(title.replace(/\p{Cc}/gu, ' ').slice(0, 200));
  const query = new URLSearchParams({ ...options, scorm: '1' }).toString();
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
    <resource identifier="lab" type="webcontent" adlcp:scormtype="sco" href="${PAGE}?${escapeUTF8(query)}">
${paths.map((path) => `      <file href="${escapeUTF8(encodeURI(path))}"/>`).join('\n')}
    </resource>
  </resources>
</manifest>
`;
}

/** A SCORM 1.2 package with only the lessons that its launch needs. */
export function scormZip(site: SiteFiles, launch: Launch): Uint8Array {
  const files = withoutOffline(
    withLessons(site, [...launch.lessons, ...lessonsOf(site).filter((each) => !isListed(each))]),
  );
  return zipSync(Object.fromEntries(withFiles(files, { [MANIFEST]: manifest(launch, [...files.keys()]) })));
}

export function isOurZip(bytes: Uint8Array): boolean {
  try {
    const found = unzipSync(bytes, { filter: ({ name }) => name === MANIFEST })[MANIFEST];
    return new TextDecoder().decode(found).includes(`<manifest identifier="${IDENTIFIER}`);
  } catch {
    return false;
  }
}
