// From a heap of hand-ins to one row for each learner.

import { groupBy } from '../base/group-by';
import { type Assignment, keyOf } from './assignment';
import type { HandIn } from './hand-in';
import { type LearnerRecord, mergeRecords } from './record';

export interface Learner {
  /** Their name, with a number if a namesake handed in before them. */
  label: string;
  record: LearnerRecord;
  /** When they last handed in. */
  at: number;
}

export interface ClassWork {
  key: string;
  assignment: Assignment;
  learners: Learner[];
  /** Names that came from several browsers. That may be one person or several, and only the instructor knows. */
  namesakes: { name: string; browsers: number; merged: boolean }[];
}

export const nameKey = (name: string): string => name.toLowerCase();

const groupsOf = (handIns: HandIn[], keyFor: (handIn: HandIn) => string): HandIn[][] => [
  ...groupBy(handIns, keyFor).values(),
];

function mergeHandIns(handIns: HandIn[]): HandIn {
  const inOrder = handIns.toSorted((a, b) => a.at - b.at);
  return { ...inOrder.at(-1)!, record: inOrder.map(({ record }) => record).reduce(mergeRecords) };
}

function classWorkOf(handIns: HandIn[], samePerson: readonly string[]): ClassWork {
  const { assignment } = handIns[0]!;
  const people = groupsOf(handIns, ({ record }) => nameKey(record.name)).map((named) => {
    const browsers = groupsOf(named, ({ record }) => String(record.id)).map(mergeHandIns);
    const { name } = browsers[0]!.record;
    const merged = samePerson.includes(nameKey(name));
    return { name, merged, browsers: browsers.length, rows: merged ? [mergeHandIns(browsers)] : browsers };
  });
  people.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  return {
    key: keyOf(assignment),
    assignment,
    learners: people.flatMap(({ rows }) =>
      rows.map(({ record, at }, index) => ({ label: record.name + (index > 0 ? ` (${index + 1})` : ''), record, at })),
    ),
    namesakes: people
      .filter(({ browsers }) => browsers > 1)
      .map(({ name, browsers, merged }) => ({ name, browsers, merged })),
  };
}

/** One for each assignment, the one with most learners first. `samePerson` has the `nameKey`s to merge across browsers. */
export function sortHandIns(handIns: HandIn[], samePerson: readonly string[]): ClassWork[] {
  return groupsOf(
    handIns.toSorted((a, b) => a.at - b.at),
    ({ assignment }) => keyOf(assignment),
  )
    .map((group) => classWorkOf(group, samePerson))
    .sort((a, b) => b.learners.length - a.learners.length);
}
