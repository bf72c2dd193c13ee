// Where a learner would paste a snippet, and what its file must hold afterwards. For Playwright and Vitest alike.

import { deepStrictEqual, ok } from 'node:assert';
import { isDeepStrictEqual } from 'node:util';
import { isMap, isNode, isScalar, type Node, parse, parseDocument, type YAMLMap } from 'yaml';
import type { SnippetBlock } from '../../src/protocol/steps';

function mappingIn(text: string, { path }: SnippetBlock): YAMLMap | undefined {
  const document = parseDocument(text, { uniqueKeys: false });
  deepStrictEqual(document.errors, [], text);
  const node = document.getIn(path.split('.').filter(Boolean));
  return isMap(node) ? node : undefined;
}

/** Whether `value` has all that a snippet gives, and nothing that it sets to null. */
function holds(value: unknown, given: unknown): boolean {
  if (Array.isArray(given))
    return given.every((item) => Array.isArray(value) && value.some((each) => holds(each, item)));
  if (given === null || typeof given !== 'object') return (value ?? null) === given;
  return Object.entries(given).every(([key, field]) => holds((value as Record<string, unknown>)?.[key], field));
}

/** Lines can be pasted only where the file has their parent, which Insert may have to make. */
export function hasParent(text: string, snippet: SnippetBlock): boolean {
  const mapping = mappingIn(text, snippet);
  return mapping !== undefined && mapping.flow !== true;
}

/** The field, if the file has it. Otherwise it has no `to`, and is the end of the line to press Enter on. */
export function placeToPaste(text: string, snippet: SnippetBlock): { from: number; to?: number } {
  const mapping = mappingIn(text, snippet)!;
  const [name] = Object.keys(parse(snippet.text));
  const old = mapping.items.find(({ key }) => isScalar(key) && key.value === name);
  const endBefore = (offset: number) => text.slice(0, offset).trimEnd().length;
  if (old) {
    const key = old.key as Node;
    return { from: key.range![0], to: endBefore((isNode(old.value) ? old.value : key).range![1]) };
  }
  const start = mapping.range![0];
  return { from: text[endBefore(start) - 1] === ':' ? endBefore(start) : text.indexOf('\n', start) };
}

export function expectInserted(text: string, snippet: SnippetBlock): void {
  ok(holds(mappingIn(text, snippet)?.toJSON(), parse(snippet.text)), text);
}

export function expectPasted(text: string, snippet: SnippetBlock): void {
  const pairs = mappingIn(text, snippet)!.items.map((pair) => JSON.parse(JSON.stringify(pair)));
  for (const [key, value] of Object.entries(parse(snippet.text)))
    ok(
      pairs.some((pair) => isDeepStrictEqual(pair, { [key]: value })),
      text,
    );
}
