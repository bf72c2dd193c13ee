import { createExam } from '../exams/exam';
import { formatExamId } from '../exams/id';
import { EXAM_TASKS } from '../exams/tasks';
import { verifyLesson } from '../lesson/verify';
import { checkStarts } from './check-start';

/** Plays the solution of each exam task, its other routes and its wrong answers, with one seed. */
export async function checkExams(): Promise<boolean> {
  let [played, problemCount] = [0, 0];
  for (const { task } of EXAM_TASKS) {
    const id = { task, seed: 1 };
    const exam = createExam(id);
    const { problems, routes } = await verifyLesson(exam);
    const messages = [...problems, ...(await checkStarts(exam))].map(({ message }) => message);
    for (const message of messages) console.error(`${formatExamId(id)}: ${message}`);
    played += routes;
    problemCount += messages.length;
  }
  console.log(`exams: ${EXAM_TASKS.length} tasks, ${played} routes played, ${problemCount} problems`);
  return problemCount === 0;
}
