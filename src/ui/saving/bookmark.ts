import { isObject } from '../../base/json';
import type { LessonSummary } from '../../protocol/lesson';
import type { Progress } from '../../protocol/progress';
import { progressOf } from '../../protocol/steps';
import { readJson, writeText } from './storage';

/** How far the learner is, for pages that have no worker to read the save. */
export interface Bookmark {
  step?: string;
  passed: string[];
}

export function passedSteps(lesson: LessonSummary, progress: Progress): string[] {
  return lesson.scored.filter((id) => progressOf(progress, id).passed);
}

export function readBookmark(lessonId: string): Bookmark {
  const stored = readJson(`${lessonId}:bookmark`);
  if (!isObject(stored) || !Array.isArray(stored.passed)) return { passed: [] };
  return {
    step: typeof stored.step === 'string' ? stored.step : undefined,
    passed: stored.passed.filter((id) => typeof id === 'string'),
  };
}

export function writeBookmark(lessonId: string, bookmark: Bookmark): void {
  writeText(`${lessonId}:bookmark`, JSON.stringify(bookmark));
}
