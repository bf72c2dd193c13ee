import { expect, it } from 'vitest';
import { csvOf } from './csv';
import { columnsOf, hardSteps, outcomeOf, recordAt, wrongAnswers } from './findings';
import { sortHandIns } from './learners';
import { resultOfAssignment, withAllowedHelp } from './parts';
import { handInOf, SMALL, WEEK, weekParts } from '../../e2e/support/small-class';

const parts = await weekParts();
const columns = columnsOf(parts);
const passed = { passed: true, taskPassed: true };
const chose = (...options: number[]) => ({ passed: options.includes(0), answers: { 'ask/1': options } });
const learnersOf = (handIns, samePerson = []) => sortHandIns(handIns, samePerson)[0].learners;

const CLASS = [
  handInOf('C', { intro: {}, ask: chose(1), make: { hintsShown: 2, seconds: 600 } }, {}, { id: 3 }),
  handInOf('A', { intro: { seconds: 5 }, ask: chose(0), make: { ...passed, seconds: 60 } }, { incident: passed }),
  handInOf('B', { ask: chose(1, 0), make: { ...passed, solutionShown: true, seconds: 100 } }, {}, { id: 2 }),
  handInOf('D', { ask: chose(2, 1, 0) }, { incident: { ...passed, reasonsShown: true } }, { id: 4 }),
];
const records = learnersOf(CLASS).map(({ record }) => record);

it('the grid has each learner’s outcome of each step', () => {
  expect(records.map((record) => columns.map((column) => outcomeOf(column, recordAt(column, record))))).toEqual([
    ['read', 'passed', 'passed', 'passed'],
    ['not opened', 'passed after a wrong answer', 'passed with the solution', 'not opened'],
    ['read', 'not passed', 'not passed', 'not opened'],
    ['not opened', 'passed after a wrong answer', 'not opened', 'passed with hints'],
  ]);
});

it('steps are ranked by how many stuck there, and wrong answers by how many gave them first', () => {
  expect(hardSteps(columns, records)).toMatchObject([
    { column: { title: 'Make' }, opened: 3, notPassed: 1, withSolution: 1, withHints: 0, medianSeconds: 100 },
    { column: { title: 'Ask' }, opened: 4, notPassed: 1 },
    { column: { title: 'Easy drill' }, opened: 2, notPassed: 0, withHints: 1 },
  ]);
  expect(wrongAnswers(columns, records)).toMatchObject([
    { option: 1, chosen: 2, answered: 4 },
    { option: 2, chosen: 1, answered: 4 },
  ]);
});

it('an assignment has one result', () => {
  expect(resultOfAssignment(parts, records[1])).toEqual({
    lesson: 'assignment',
    passed: ['1.ask', '1.make'],
    total: 3,
    solutionsShown: ['1.make'],
    score: 66,
    complete: false,
  });
  expect(resultOfAssignment(parts, records[0]).complete).toBe(true);
});

it('a later hand-in adds to an earlier one, in whatever order they come', () => {
  const early = handInOf('kim lee', { ask: chose(1), make: { hintsShown: 1, seconds: 50 } });
  const late = handInOf(
    'Kim Lee',
    { ask: chose(1, 0), make: { ...passed, hintsShown: 1, seconds: 80 } },
    {},
    { minute: 9 },
  );
  for (const handIns of [
    [early, late, early],
    [late, early],
  ])
    expect(learnersOf(handIns)).toEqual([{ label: 'Kim Lee', record: late.record, at: late.at }]);
});

it('namesakes in two browsers are two people, until the instructor says that they are one', () => {
  const handIns = [
    handInOf('Kim', { ask: chose(1), make: { solutionShown: true, seconds: 50 } }),
    handInOf('Kim', { ask: chose(0), make: { ...passed, seconds: 20 } }, {}, { id: 2, minute: 9 }),
  ];
  expect(learnersOf(handIns).map(({ label }) => label)).toEqual(['Kim', 'Kim (2)']);
  expect(sortHandIns(handIns, [])[0].namesakes).toEqual([{ name: 'Kim', browsers: 2, merged: false }]);
  const [{ record }, ...others] = learnersOf(handIns, ['kim']);
  expect([others, record.parts[0].get('ask').answers.get('ask/1')[0]]).toEqual([[], 1]);
  expect(record.parts[0].get('make')).toMatchObject({ passed: true, solution: true, seconds: 70 });
});

it('hand-ins for another assignment are kept apart', () => {
  const other = { ...CLASS[0], assignment: { ...WEEK, solutions: true } };
  expect(sortHandIns([other, ...CLASS], []).map(({ learners }) => learners.length)).toEqual([4, 1]);
});

it('the CSV has a row for each learner', () => {
  const [headings, , second] = csvOf(parts, learnersOf(CLASS))
    .replaceAll('"', '')
    .split('\r\n')
    .map((row) => row.split(','));
  expect(Object.fromEntries(headings.map((heading, at) => [heading, second[at]]))).toEqual({
    '\ufeffname': 'B',
    'handed in (UTC)': '2027-01-04 09:00',
    passed: '2',
    total: '3',
    score: '66',
    seconds: '100',
    '1.intro': 'not opened',
    '1.intro seconds': '',
    '1.ask': 'passed after a wrong answer',
    '1.ask seconds': '0',
    '1.ask question 1': 'B (wrong)',
    '1.make': 'passed with the solution',
    '1.make seconds': '100',
    '1.make hints': '0',
    '1.make solution': '1',
    '2.incident': 'not opened',
    '2.incident lesson': expect.stringMatching(/^drill-1-\d+$/),
    '2.incident seconds': '',
    '2.incident hints': '',
    '2.incident solution': '',
    '2.incident reasons': '',
  });
});

it.each([
  ['=1+1', `"'=1+1"`],
  ['+1', `"'+1"`],
  ['-1', `"'-1"`],
  ['@SUM(1)', `"'@SUM(1)"`],
  ['\t=1', `"'\t=1"`],
  ['＝1', `"'＝1"`],
  ['a",=1,"b;=2', `"a"",=1,""b;=2"`],
  ['Anne-Marie', '"Anne-Marie"'],
])('the name %j is text in the CSV', (name, cell) => {
  expect(csvOf(parts, learnersOf([handInOf(name, {})]))).toContain(`\r\n${cell},"2027`);
});

it('hints and solutions are withheld each by itself', () => {
  const taskWith = (help) => withAllowedHelp(SMALL, { ...WEEK, ...help }).steps[2].task;
  const lengths = (help) => [taskWith(help).hints.length, taskWith(help).solution.length];
  expect(lengths({ hints: true, solutions: false })).toEqual([2, 0]);
  expect(lengths({ hints: false, solutions: true })).toEqual([0, 1]);
});
