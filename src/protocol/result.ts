import type { LabResult } from './embed';

export interface ScoredStep {
  id: string;
  passed?: boolean;
  solutionShown?: boolean;
}

export function resultOfSteps(lesson: string, scored: ScoredStep[]): LabResult {
  const idsWith = (flag: 'passed' | 'solutionShown'): string[] =>
    scored.filter((step) => step[flag]).map(({ id }) => id);
  const passed = idsWith('passed');
  return {
    lesson,
    passed,
    total: scored.length,
    solutionsShown: idsWith('solutionShown'),
    score: scored.length === 0 ? 100 : Math.floor((100 * passed.length) / scored.length),
    complete: passed.length === scored.length,
  };
}
