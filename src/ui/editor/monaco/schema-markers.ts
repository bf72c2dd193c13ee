import type { editor } from 'monaco-editor/esm/vs/editor/editor.api.js';

const TYPES: Record<string, string> = {
  string: 'text',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list, whose items each start with a hyphen',
};

function inPlainWords(message: string): string {
  const [, types] = /^Incorrect type\. Expected (?:one of )?(.*)\.$/.exec(message) ?? [];
  const names = types?.match(/[\w.]+/g)?.filter((type) => type !== 'null');
  if (names) return `This field takes ${names.map((type) => TYPES[type] ?? 'fields, indented below it').join(' or ')}.`;
  return message
    .replace(/^Property (.*) is not allowed\.$/, 'There is no field `$1` here. Check its spelling and indentation.')
    .replace(/^Missing property "(.*)"\.$/, 'The field `$1` is missing here.')
    .replace(/, null\.$/, '.');
}

/**
 * What is worth showing of the language server's findings. One slip gives its parser many errors and misleads its
 * schema, so broken YAML is left to the lab's advice, which names the cause.
 */
export function schemaMarkers(
  markers: editor.IMarkerData[],
  error: editor.IMarkerData['severity'],
): editor.IMarkerData[] {
  if (markers.some(({ source, severity }) => source === 'YAML' && severity === error)) return [];
  return markers.map((marker) => ({
    ...marker,
    message: inPlainWords(marker.message),
    source: undefined,
    code: undefined,
  }));
}
