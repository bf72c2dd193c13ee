// The first release kept five saves for each lesson in `localStorage`, under `[SPACE]LESSON:save[:SLOT]`.

import { shortHash } from '../../base/hash';
import { isObject, type JsonObject } from '../../base/json';
import type { Stashed } from './stash';
import { readJson, readText, siteKeys, writeText } from './storage';
import { type Draft, stampOf, type Work } from './work';

const SAVE_KEY = /^(embed-\w+:)?(.+):save(:\d)?$/;

function readObject(key: string): JsonObject {
  const found = readJson(key, 'site');
  return isObject(found) ? found : {};
}

const textIn = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

function draftIn({ line, files }: JsonObject): Draft {
  const typed = Object.entries(isObject(files) ? files : {}).filter(([, text]) => typeof text === 'string');
  return { line: textIn(line) ?? '', files: Object.fromEntries(typed) as Draft['files'] };
}

/** A slot did not say whether it was imported or only looked at, so each one counts as work. */
function readSlot(key: string): Stashed[] {
  const [, space = '', lesson, slot = ''] = SAVE_KEY.exec(key) ?? [];
  const saved = lesson && readText(key, 'site');
  if (!lesson || !saved) return [];
  const [aboutKey, draftKey] = [`${space}${lesson}:about${slot}`, `${space}${lesson}:unsaved${slot}`];
  const { at, step, passed, link } = readObject(aboutKey);
  // Frames that load together come to the same id, and so store it once.
  const id = shortHash(key) + shortHash(saved);
  const work: Work = {
    id,
    space,
    lesson,
    stamp: stampOf(id, 0),
    at: Number(at) || 0,
    step: textIn(step),
    passed: Number(passed) || 0,
    progress: {},
    link: textIn(link),
    draft: draftIn(readObject(draftKey)),
  };
  function remove(): void {
    if (readText(key, 'site') !== saved) return;
    for (const each of [key, aboutKey, draftKey]) writeText(each, undefined, 'site');
  }
  return [{ work, base: '', saved, remove }];
}

/** Those of every lesson and embed, since moving them all makes room in a storage that they had filled. */
export function readFirstRelease(): Stashed[] {
  return siteKeys().flatMap(readSlot);
}
