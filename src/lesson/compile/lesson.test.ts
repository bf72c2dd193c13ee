import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { commandsIn } from '../../protocol/steps';
import { compileLesson } from './lesson';
import { LessonError } from './mistakes';

const SETTINGS = 'title: T\nsummary: S\n';
const step = (settings, body = '') => `---\ntitle: T\n${settings}---\n${body}`;
const fence = (language, text) => `\`\`\`${language}\n${text}\n\`\`\`\n`;
const TASK = 'task:\n  goal: G\n  checks:\n    - ran: ls\n';
const SOLVED = fence('sh', 'ls');
const QUIZ = 'ask: A\noptions:\n  - { text: a, why: w, correct: true }\n  - { text: b, why: w }';

function compile(files) {
  const all = { 'lesson.yaml': SETTINGS, ...files };
  return compileLesson('lesson', { paths: Object.keys(all), read: (path) => all[path] });
}

function mistakesOf(files) {
  try {
    compile(files);
  } catch (error) {
    if (error instanceof LessonError) return error.message.split('\n');
    throw error;
  }
  return [];
}

const stepOf = (text) => compile({ 'steps/a.md': text }).lesson.steps[0];

describe('a mistake in lesson.yaml', () => {
  it.each([
    ['title: T\n', '1: summary: is required'],
    [`${SETTINGS}minuts: 3\n`, '3: there is no setting "minuts": did you mean "minutes"?'],
    [`${SETTINGS}minutes: ten\n`, '3: minutes: must be a number'],
    [`${SETTINGS}teaches:\n`, '3: teaches: has no value'],
    [`${SETTINGS}teaches: taints\n`, '3: teaches: must be a list'],
    [`${SETTINGS}teaches:\n  - a\n  - Taints: why\n`, '5: teaches.1: must be text: put it in quotes if it holds ": "'],
    ['title: Day 1: Pods\nsummary: S\n', '1: Nested mappings are not allowed in compact mappings (if the text holds'],
    [`${SETTINGS}teaches:\n  - \`kubectl\` basics\n`, '4: Plain value cannot start with reserved character ` (put'],
    [`${SETTINGS}teaches:\n\t- a\n`, '4: Tabs are not allowed as indentation'],
    ['title: T\nsummary:\u00a0S\n', '2: has a no-break space'],
    [fence('yaml', SETTINGS), '1: remove this line of backticks'],
    [`${SETTINGS}title: Again\n`, '3: Map keys must be unique'],
    [`${SETTINGS}setup:\n  - !ls x\n`, '4: Unresolved tag: !ls'],
    [`${SETTINGS}---\ntitle: Next\n`, '3: settings are one YAML document'],
    [`${SETTINGS}lang: German\n`, "3: lang: give a language's code"],
    [`${SETTINGS}lang: pt_BR\n`, "3: lang: give a language's code"],
    [`${SETTINGS}format: 2\n`, '3: format: must be 1'],
    [`${SETTINGS}cluster:\n  preset: 4\n`, '4: cluster.preset: must be one of 1, 2, 3, 10, 50'],
    [`${SETTINGS}cluster:\n  nodes: [{ name: a }, { name: a }]\n`, '4: cluster.nodes: two nodes have the same name'],
    [`${SETTINGS}cluster:\n  nodes:\n    - { name: a, memory: 4GB }\n`, '5: cluster.nodes.0.memory: write an amount'],
    [`${SETTINGS}cluster: { preset: 3, nodes: [{ name: a }] }\n`, '3: cluster: give `preset` or `nodes`'],
    [`${SETTINGS}directory: ${'a'.repeat(80)}!\n`, '3: directory: give a plain path'],
    [`${SETTINGS}directory: ../up\n`, '3: directory: give a plain path'],
    [`${SETTINGS}route:\n  - nowhere\n`, '4: route: no step is called "nowhere"'],
  ])('%j', (text, expected) => {
    expect(mistakesOf({ 'lesson.yaml': text })).toEqual([expect.stringContaining(`lesson.yaml:${expected}`)]);
  });
});

describe('a mistake in a step', () => {
  it.each([
    ['# Title\n', '1: a step starts with its settings'],
    ['\n\n---\ntitle: T\nprat: P\n---\n', '5: there is no setting "prat": did you mean "part"?'],
    ['---\n---\nProse\n\n---\n', '2: title: is required'],
    [step('start:\n  from: later\n'), '4: start.from: no earlier step is called "later"'],
    [step('start:\n  files:\n    a.yaml: ../secret\n'), "5: the lesson's folder has no file ../secret"],
    [step('start:\n  files:\n    a b: lesson.yaml\n'), '5: start.files.a b: use only letters'],
    [step('needs:\n  - daemonset: a/b\n'), '4: needs.0: a check needs one of'],
    [step('needs:\n  - daemonSet: a/b\n    runOn: all\n'), '5: needs.0: there is no setting "runOn": did you mean'],
    [step('needs:\n  - get: pods\n    path: {.spec}\n'), '5: needs.0.path: must be text: put it in quotes'],
    [step('needs:\n  - ran: "("\n'), '4: needs.0.ran: is not a regular expression'],
    [step('needs:\n  - ran: "\\d"\n'), '4: Invalid escape sequence \\d (use single quotes'],
    [step(TASK, 'No commands.'), '3: a task needs commands that solve it'],
    [step('', 'One\n\n:::after\n'), '6: `:::after` needs a `task:`'],
    [step(TASK, `${SOLVED}:::after\nOne\n:::after\n`), '13: `:::after` may stand only once'],
    [step('', 'One\n::: after\n'), '5: the only marker is `:::after`'],
    [step('', 'One\n\n```sh\nls\n\nTwo\n'), '6: this code block is never closed'],
    [step('', `\`\`\`sh\nls\n\n${fence('output', 'a')}`), '4: this code block is never closed'],
    [step('', fence('sh', '')), '4: this command block is empty'],
    [
      step('', '- a\n- b\n\n  ```sh soon\n  ls\n  ```\n'),
      '7: a command block takes only the options "now" and "label"',
    ],
    [step(`${TASK}  solution: |\n    So:\n\n    \`\`\`sh\n    ls\n    \`\`\`\n    :::x\n`), '13: the only marker'],
    [step('', fence('quiz', QUIZ.replace(', correct: true', ''))), '6: options: mark at least one option'],
    [step('', fence('quiz', QUIZ.replace('true', 'yes'))), '7: options.0.correct: must be true or false'],
    [step('', fence('quiz', `id: q\n${QUIZ}`).repeat(2)), '12: another question of this step has the id "q"'],
    [step(TASK, `${SOLVED}:::after\n${fence('quiz', QUIZ)}`), "12: a question belongs in the step's prose"],
    [step('', 'a'.repeat(70_000)), '1: is longer than the limit'],
  ])('%#', (text, expected) => {
    expect(mistakesOf({ 'steps/a.md': text })).toEqual([expect.stringContaining(`steps/a.md:${expected}`)]);
  });
});

it.each([
  ['steps/01-a.md.txt', 'name a step as in'],
  ['steps/01 First.md', 'name a step as in'],
  ['steps/part/01-a.md', 'name a step as in'],
  ['Steps/01-a.md', 'name a step as in'],
  ['steps/02-fresh.md', 'a step cannot be called "fresh"'],
  ['files/sub/a.yaml', 'name a starting file'],
])('does not pass over %s', (path, cause) => {
  expect(mistakesOf({ [path]: step('') })).toEqual([expect.stringContaining(`${path}:1: ${cause}`)]);
});

it('reports the mistakes of every file at once, and none that only follows from another', () => {
  const mistakes = mistakesOf({
    'lesson.yaml': 'title: T\n',
    'steps/1-a.md': step('conceal: 3\n', fence('sh', '')),
    'steps/2-b.md': step('start: { from: a }\n'),
    'steps/3-b.md': step(''),
  });
  expect(mistakes.map((line) => line.split(': ')[0])).toEqual([
    'lesson.yaml:1',
    'steps/1-a.md:3',
    'steps/1-a.md:5',
    'steps/3-b.md:1',
  ]);
});

it('orders steps by number, and has each go on from the last', () => {
  const { steps } = compile({ 'steps/10-c.md': step(''), 'steps/9-b.md': step('part: P\n') }).lesson;
  expect(steps.map(({ id, part, start }) => [id, part, start.from])).toEqual([
    ['b', 'P', 'fresh'],
    ['c', 'P', 'b'],
  ]);
});

it('knows the line of each block and setting', () => {
  const { lesson, placeOf } = compile({
    'steps/a.md': step(TASK, `One\n\n${SOLVED}\n:::after\n\n${fence('output', 'x')}`),
  });
  const [{ body, task }] = lesson.steps;
  const lines = [body[1], task.after[0], ['task', 'checks', 0]].map((subject) => placeOf('a', subject).line);
  expect(lines).toEqual([10, 16, 6]);
  expect(placeOf(undefined, ['summary'])).toEqual({ file: 'lesson.yaml', line: 2 });
});

describe('prose', () => {
  const shown = (inlines) => inlines.map((inline) => inline.text ?? `<${inline.type}>`).join('');

  it.each([
    '<script>alert(1)</script>',
    'a <img src=x onerror=alert(1)> b',
    '[a](javascript:alert(1))',
    '[a](JaVaScRiPt:alert(1))',
    '<javascript:alert(1)>',
    '[a](data:text/html,x)',
    '[a](//example.com)',
    '![a](https://example.com/a.png)',
    'nginx:latest and key=v:NoSchedule',
  ])('keeps %s as text', (markdown) => {
    expect(shown(stepOf(step('', markdown)).body[0].children)).toBe(markdown);
  });

  it('links to web pages and to other lessons', () => {
    const { children } = stepOf(step('', '[a](https://example.com/)[b](?lesson=day-20)')).body[0];
    expect(children.map(({ href }) => href)).toEqual(['https://example.com/', '?lesson=day-20']);
  });

  it('decodes entities, but not in code', () => {
    expect(shown(stepOf(step('', '&lt;b&gt; R&D `&lt;`')).body[0].children)).toBe('<b> R&D &lt;');
  });

  it('leaves a marker inside a code block alone', () => {
    expect(stepOf(step('', fence('text', 'a\n:::after\nb'))).body[0].text).toBe('a\n:::after\nb');
  });
});

describe('a numbered list', () => {
  const numbers = (markdown) =>
    stepOf(step('', markdown)).body.flatMap(({ start = 1, items = [] }) => items.map((_, index) => start + index));

  it.each(['', '  ', '   ', '    ', '\t'])('keeps its numbers across a command that is indented by %j', (indent) => {
    const command = fence('sh', 'ls\n  -l').replaceAll(/^(?=.)/gm, indent);
    for (const gap of ['', '\n']) {
      const markdown = `1. a\n${gap}${command}${gap}2. b\n3. c\n`;
      expect(numbers(markdown)).toEqual([1, 2, 3]);
      expect(commandsIn(stepOf(step('', markdown)).body)).toEqual([{ type: 'command', text: 'ls\n  -l' }]);
    }
  });

  it.each([
    [`1. a\n${SOLVED}1. b\n1. c\n${SOLVED}1. d`, [1, 2, 3, 4]],
    [`1. a\n2. b\n${SOLVED}1. c\n2. d`, [1, 2, 1, 2]],
    [`1. a\n${SOLVED}\nAnother way:\n\n1. b`, [1, 1]],
    ['0. a\n1. b', [0, 1]],
  ])('numbers %j', (markdown, expected) => {
    expect(numbers(markdown)).toEqual(expected);
  });
});

it.each(['no', 'pt-BR', 'zh-Hant-TW'])('takes the language %s', (lang) => {
  expect(compile({ 'lesson.yaml': `${SETTINGS}lang: ${lang}\n` }).lesson.lang).toBe(lang);
});

it('keeps values as they are spelled', () => {
  const options = QUIZ.replace('text: a', 'text: 1.30').replace('text: b', 'text: False');
  const { needs, body } = stepOf(step('needs:\n  - { get: no, path: "{.a}", equals: True }\n', fence('quiz', options)));
  expect(needs[0].equals).toBe('True');
  expect(body[0].question.options.map(({ text }) => text[0].text)).toEqual(['1.30', 'False']);
});

it('compiles every example in the reference', () => {
  const examples = [...readFileSync('docs/lesson-format.md', 'utf8').matchAll(/^```yaml\n(.*?)^```/gms)];
  expect(examples.length).toBeGreaterThan(5);
  for (const [, yaml] of examples) {
    const task = step(TASK + yaml.replaceAll(/^(?=.)/gm, '    '), SOLVED);
    const files = yaml.startsWith('-') ? { 'steps/a.md': task } : { 'lesson.yaml': SETTINGS + yaml };
    expect(mistakesOf({ 'steps/deploy.md': step(''), 'steps/tolerate.md': step(''), ...files })).toEqual([]);
  }
});

describe('what is for the presenter', () => {
  const plan = (part, id = 'class') => `${SETTINGS}plans:\n  - id: ${id}\n    title: C\n    parts:\n      - ${part}\n`;
  const words = (text) => [{ type: 'paragraph', children: [{ type: 'text', text }] }];

  it('is compiled from Markdown', () => {
    const { lesson } = compile({
      'lesson.yaml': plan('{ title: P, minutes: 5, present: [a], notes: Slowly }'),
      'steps/a.md': step("speakerNotes: Wait\nstage: { before: Look, after: '' }\n"),
    });
    expect(lesson.plans[0].parts).toEqual([{ title: 'P', minutes: 5, present: ['a'], notes: words('Slowly') }]);
    expect(lesson.steps[0]).toMatchObject({ speakerNotes: words('Wait'), stage: { before: words('Look'), after: [] } });
  });

  it.each([
    [plan('{ title: P, minutes: 5, practise: [frist] }'), '', '7: plans.0.parts.0.practise: no step is called "frist"'],
    [plan('{ title: P }'), '', '7: plans.0.parts.0.minutes: is required'],
    [plan('{ title: P, minutes: 5 }', 'all'), '', 'stands for every step'],
    [SETTINGS, 'speakerNotes: |\n  ```sh\n  ls\n  ```\n', 'first.md:4: this text is only read'],
  ])('is refused with its line and cause: %#', (settings, ofStep, message) => {
    expect(mistakesOf({ 'lesson.yaml': settings, 'steps/first.md': step(ofStep) }).join()).toContain(message);
  });
});
