import { parseDrillId } from '../drills/id';
import { parseExamId } from '../exams/id';
import { isExamTask } from '../exams/tasks';

/** Whether it names a drill or an exam task. An author's lesson may have an id of the same form, such as `exam-prep-1`. */
export function isSeededId(id: string): boolean {
  return parseDrillId(id) !== undefined || isExamTask(parseExamId(id)?.task ?? '');
}
