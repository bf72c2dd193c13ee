// JSON as `DATA-CHECK`, in letters and digits alone. Mail and chat programs change other marks, such as `_` and `--`.

import { fromBase58, toBase58 } from '@exodus/bytes/base58.js';
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import type { z } from 'zod/mini';
import { shortHash } from '../base/hash';
import { LIMITS } from '../base/limits';

export const CHECK_LENGTH = 7;

const checkOf = (data: string): string => shortHash(data).padStart(CHECK_LENGTH, '0');

export function seal(value: unknown): string {
  const data = toBase58(deflateSync(strToU8(JSON.stringify(value)), { level: 9 }));
  return `${data}-${checkOf(data)}`;
}

/** Undefined if the text has been cut short or changed. */
export function unseal<T>(text: string, schema: z.ZodMiniType<T>): T | undefined {
  const [data = '', check] = text.split('-');
  if (text.length > LIMITS.codeCharacters || check !== checkOf(data)) return undefined;
  try {
    return schema.parse(JSON.parse(strFromU8(inflateSync(fromBase58(data)))));
  } catch {
    return undefined;
  }
}

/** What was written by a later release than this one. */
export class NewerVersion extends Error {}

/** Reads `VERSION-DATA-CHECK`. `what` begins the sentence of a refusal. */
export function unsealVersioned<T>(text: string, version: number, schema: z.ZodMiniType<T>, what: string): T {
  const [, found, sealed = ''] = /^(\d+)-(.*)$/.exec(text) ?? [];
  if (Number(found) > version) throw new NewerVersion(`${what} is from a newer version of the lab.`);
  const value = unseal(sealed, schema);
  if (value === undefined) throw new Error(`${what} has been cut short or changed.`);
  return value;
}
