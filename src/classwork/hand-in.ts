// The code that a learner hands in: `DSLAB1-NAME-DATA-CHECK`. NAME is only there to be read, also when the rest is damaged.

import { z } from 'zod/mini';
import { LIMITS } from '../base/limits';
import { type Assignment, packAssignment, packedAssignment, unpackAssignment } from './assignment';
import { type LearnerRecord, packedRecord, packRecord, type StepRecord, unpackRecord } from './record';
import { CHECK_LENGTH, seal, unseal } from './sealed';

export interface HandIn {
  assignment: Assignment;
  record: LearnerRecord;
  /** By the learner's clock, in milliseconds since the Unix epoch. A code keeps it to the minute. */
  at: number;
}

/** A code in a text, with the number of the line where it begins. */
export type Found = { line: number; label: string } & (
  { code: string; handIn: HandIn } | { fault: 'damaged' | 'newer' }
);

const MARK = 'DSLAB';
const VERSION = 1;
const MINUTE = 60_000;
const LABEL_LENGTH = 24;
/** Dates go no further. */
const LAST_MINUTE = 8.64e15 / MINUTE;

const packedHandIn = z.tuple([packedAssignment, packedRecord, z.int().check(z.minimum(0), z.maximum(LAST_MINUTE))]);

/** Leaves out what cannot be seen, such as a mark that would turn the text round. Joiners are part of some spellings. */
export function tidyName(name: string): string {
  return name
    .normalize()
    .replace(/\s+/g, ' ')
    .replace(/(?![\u200c\u200d])[\p{Cc}\p{Cf}]/gu, '')
    .trim();
}

export const labelOf = (name: string): string =>
  (name.match(/[\p{L}\p{M}\p{N}]/gu) ?? []).slice(0, LABEL_LENGTH).join('');

function withFirstAnswers([id, step]: [string, StepRecord]): [string, StepRecord] {
  const answers = new Map([...step.answers].map(([question, options]) => [question, options.slice(0, 1)]));
  return [id, { ...step, answers }];
}

export function encodeHandIn({ assignment, record, at }: HandIn): string {
  const name = tidyName(record.name);
  const parts = record.parts.map((part) => new Map([...part].map(withFirstAnswers)));
  const packed = [packAssignment(assignment), packRecord({ ...record, name, parts }), Math.floor(at / MINUTE)];
  return `${MARK}${VERSION}-${labelOf(name)}-${seal(packed)}`;
}

function decodeHandIn(sealed: string): HandIn | undefined {
  const packed = unseal(sealed, packedHandIn);
  if (!packed) return undefined;
  const [assignment, record] = [unpackAssignment(packed[0]), unpackRecord(packed[1])];
  if (record.parts.length !== assignment.parts.length) return undefined;
  return { assignment, record: { ...record, name: tidyName(record.name) }, at: packed[2] * MINUTE };
}

/** What a mail or chat program puts into a long word: line ends with a reply's quote marks, soft breaks and tags. */
const INSERTED = /<\/?\w+\s*\/?>|&gt;|=(?=\r?\n)|[\s>|\p{Cf}]/gu;
const DASH = /\p{Pd}/gu;
const LINE_BREAK = String.raw`(?:=?\r?\n[> ]*)?`;
const START = String.raw`${[...MARK.split(''), String.raw`(\d+)`].join(LINE_BREAK)}(?=${LINE_BREAK}\p{Pd})`;
/** The end of a code. An assignment's link ends in the same way. */
const END = String.raw`-(?<=[^\W_0IOl]{60}-)(?<!assignment\W{1,2}\d+-\w{1,999}-)[\da-z]{${CHECK_LENGTH}}\b`;

/** `text` begins after a code's mark and version, and may go on past its end. */
function read(text: string, version: number, line: number): Found {
  const named = { line, label: labelOf(text.split(DASH)[1]?.split(/\s/)[0] ?? '') };
  if (version > VERSION) return { ...named, fault: 'newer' };
  const [, , data = '', rest = ''] = text.replace(INSERTED, '').split(DASH);
  const sealed = `${data}-${rest.slice(0, CHECK_LENGTH)}`;
  const handIn = decodeHandIn(sealed);
  if (!handIn) return { ...named, fault: 'damaged' };
  return { ...named, handIn, code: `${MARK}${version}-${labelOf(handIn.record.name)}-${sealed}` };
}

/** Every code in a text, such as a mail thread or a chat's log. One that has lost its start is found by its end. */
export function findHandIns(text: string): Found[] {
  const marks = [...text.matchAll(new RegExp(`${START}|${END}`, 'gu'))];
  const starts = marks.filter(([, version]) => version !== undefined);
  let [line, begun] = [1, 0];
  return marks.flatMap(({ 0: mark, 1: version, index }, place): Found[] => {
    const before = marks[place - 1];
    line += text.slice(before?.index ?? 0, index).split('\n').length - 1;
    if (version === undefined) return before?.[1] === undefined ? [{ line, label: '', fault: 'damaged' }] : [];
    const end = Math.min(starts[++begun]?.index ?? Infinity, index + 2 * LIMITS.codeCharacters);
    return [read(text.slice(index + mark.length, end), Number(version), line)];
  });
}
