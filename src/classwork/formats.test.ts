import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeAssignment, encodeAssignment, keyOf, lessonIdOf } from './assignment';
import { encodeHandIn, findHandIns } from './hand-in';
import { decodeRecord, encodeRecord } from './record';
import { NewerVersion, seal } from './sealed';
import { handInOf, WEEK } from '../../e2e/support/small-class';

const STEPS = {
  ask: { passed: true, answers: { 'ask/1': [2] }, seconds: 31 },
  make: { passed: true, taskPassed: true, hintsShown: 2, solutionShown: true, seconds: 240 },
};
const handIn = handInOf('Zoë 李', STEPS, { incident: { reasonsShown: true, seconds: 7 } }, { id: 123_456_789 });
const code = encodeHandIn(handIn);
const token = encodeAssignment(WEEK);
const wrapped = (width: number, between: string) => code.match(new RegExp(`.{1,${width}}`, 'g'))!.join(between);
const outcomes = (text: string) => findHandIns(text).map((found) => ('fault' in found ? found.fault : found.code));

describe('version 1', () => {
  const fixture = (name: string) => readFileSync(`src/classwork/fixtures/${name}-1.txt`, 'utf8').trim();

  it('opens whole', () => {
    expect(decodeAssignment(fixture('assignment'))).toEqual(WEEK);
    expect(decodeRecord(fixture('record'))).toEqual(handIn.record);
    expect(findHandIns(fixture('hand-in'))).toMatchObject([{ handIn }]);
  });

  it('keeps its storage key and each learner’s seeds', () => {
    expect([keyOf(WEEK), lessonIdOf(WEEK.parts[1], 1, 123_456_789)]).toEqual(['1e9u66f', 'drill-1-18687']);
  });
});

describe('an assignment’s link', () => {
  it.each([
    token,
    ` ${token}.`,
    `https://a.example/lab/?theme=dark&assignment=${token}&part=2`,
    `<a?assignment=${token}>`,
  ])('is read from %s', (text) => expect(decodeAssignment(text)).toEqual(WEEK));

  it('is refused wherever it is cut', () => {
    for (let length = 0; length < token.length; length++)
      expect(() => decodeAssignment(token.slice(0, length))).toThrow('cut short or changed');
  });

  it('is told from a newer one', () => {
    expect(() => decodeAssignment(`2${token.slice(1)}`)).toThrow(NewerVersion);
    expect(() => decodeRecord(`2${encodeRecord(handIn.record).slice(1)}`)).toThrow(NewerVersion);
  });

  it('gives two like parts two seeds', () => {
    expect(lessonIdOf(WEEK.parts[1], 1, 5)).not.toBe(lessonIdOf(WEEK.parts[1], 2, 5));
  });
});

describe('a code', () => {
  it.each(
    Object.entries({
      'in a sentence': `Here is mine:${code}. Thanks - see you`,
      'with text straight after it': `${code}Thanks`,
      'in Markdown': `**${code}**`,
      'in a chat’s log': `09:14:02 From A to Everyone:\r\n\t${code}\r\n09:15:00 From B - hello`,
      'wrapped in a reply': `> > ${wrapped(72, '\r\n> > ')}`,
      'wrapped after each dash': code.replaceAll('-', '-\n'),
      'in a saved mail': wrapped(3, '=\r\n'),
      'in a web page': `<p>${wrapped(40, '<wbr>')}</p>`,
      'with marks that cannot be seen': wrapped(30, '\u200b\u00ad'),
      'with typographer’s dashes': code.replaceAll('-', '\u2011'),
      'below the assignment’s link': `https://a.example/?assignment=${token}\n${code}\n?assignment=${token}`,
    }),
  )('is found %s', (_, text) => expect(outcomes(text)).toEqual([code]));

  it('holds any name, and only the first answers', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'grapheme', maxLength: 20 }), (name) => {
        const [found] = findHandIns(encodeHandIn(handInOf(`x${name}`, { ask: { answers: { 'ask/1': [1, 2, 0] } } })));
        expect(found.handIn.record.name).toMatch(/^[^\n\u202e]+$/);
        expect(found.handIn.record.parts[0].get('ask').answers.get('ask/1')).toEqual([1]);
      }),
      { seed: 1, numRuns: 50 },
    );
  });

  it('is refused if any character of its data is changed or lost, and the next is still read', () => {
    for (let at = code.indexOf('-', 7) + 1; at < code.length; at++)
      for (const damaged of [
        code.slice(0, at),
        code.slice(0, at) + (code[at] === 'x' ? 'y' : 'x') + code.slice(at + 1),
      ])
        expect(outcomes(`${damaged}\n${code}`)).toEqual(['damaged', code]);
  });

  it('that is damaged has a name and a line', () => {
    expect(
      findHandIns(`Hello\n${code}\n\n${code.slice(0, 60)}\n${code}\n${code.slice(30)}\nDSLAB2-Kim-abc-def`),
    ).toMatchObject([
      { line: 2 },
      { line: 4, label: 'Zoë李', fault: 'damaged' },
      { line: 5, code },
      { line: 6, label: '', fault: 'damaged' },
      { line: 7, label: 'Kim', fault: 'newer' },
    ]);
  });

  it.each([
    [null],
    [[1, 2, 3]],
    [[['', 1, 1, [['a']]], [1, 'A', []], 0]],
    [[['', 1, 1, [['a']]], [1, 'A', [[]]], 1e15]],
  ])('with a sound check and the contents %j is damaged', (contents) =>
    expect(outcomes(`DSLAB1-A-${seal(contents)}`)).toEqual(['damaged']),
  );

  it('is not seen in talk about codes', () => {
    expect(findHandIns('It begins with DSLAB, or DSLAB1. Send it by Friday - thanks.')).toEqual([]);
  });
});
