import { createExam } from '../exams/exam';
import { formatExamId } from '../exams/id';
import { EXAM_TASKS } from '../exams/tasks';
import { verifyLesson } from '../lesson/verify';
import { checkStarts } from './check-start';

/** Plays the solution of each exam task, its other routes and its wrong answers, with each of these seeds. */
export async function checkExams(seeds: number[] = [1]): Promise<boolean> {
  let [played, problemCount] = [0, 0];
  for (const id of seeds.flatMap((seed) => EXAM_TASKS.map(({ task }) => ({ task, seed })))) {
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
