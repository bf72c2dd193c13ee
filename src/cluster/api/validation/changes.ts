import { structuredPatch } from 'diff';
import { internalForm } from '../quoted-objects';

/** The diff that the server quotes when it refuses a change to a struct of this type. */
export function describeChange(type: string, before: object, after: object): string {
  const text = (value: object): string => `${JSON.stringify(internalForm(type, value), null, 1)}\n`;
  const patch = structuredPatch('', '', text(before), text(after), '', '', {
    context: 3,
    maxEditLength: 1000,
  });
  return (patch?.hunks ?? [])
    .flatMap((hunk) =>
      [`@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`, ...hunk.lines, ''].join('\n'),
    )
    .join('');
}
