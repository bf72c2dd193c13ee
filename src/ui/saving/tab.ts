// What a tab remembers of a lesson across a reload.

import { isObject } from '../../base/json';
import type { StepPane } from '../../protocol/lesson';
import type { Pace } from '../../protocol/state';
import { readJson, writeText } from './storage';

export interface TabMemory {
  /** The id of the work on show, and the visit whose stamp it has if it was last changed here. */
  id?: string;
  visit?: string;
  /** The link on show, which is stored nowhere else until the learner does something with it. */
  link?: string;
  step?: string;
  pace?: Pace;
  /** The file in the editor. */
  chosen?: string;
  called?: readonly StepPane[];
}

export function readTab(lessonId: string): TabMemory {
  const found = readJson(`${lessonId}:tab`, 'tab');
  return isObject(found) ? found : {};
}

export function writeTab(lessonId: string, memory: TabMemory): void {
  writeText(`${lessonId}:tab`, JSON.stringify(memory), 'tab');
}
