import { compileLesson } from '../../src/lesson/compile/lesson';

export const STEPS = ['one', 'two', 'three', 'four'];

const QUIZ = `\`\`\`quiz
ask: Which is first?
options:
  - { text: This, correct: true, why: It is. }
  - { text: That, why: It is not. }
\`\`\``;

/** One node, and four steps that each pass with the first answer. */
export function smallLesson(files: Record<string, string> = {}) {
  const texts = {
    'lesson.yaml': 'title: Small\nsummary: Four questions.\ncluster: { preset: "1" }',
    'files/notes.txt': 'notes\n',
    ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`files/${name}`, text])),
    ...Object.fromEntries(STEPS.map((id, at) => [`steps/0${at + 1}-${id}.md`, `---\ntitle: ${id}\n---\n${QUIZ}\n`])),
  };
  return compileLesson('small', { paths: Object.keys(texts), read: (path) => texts[path] }).lesson;
}
