// A lesson as compiled from its folder. It is plain JSON, and its prose is a tree that holds no HTML.

import type { DrawerPane } from './drawer';

export type Inline =
  | { type: 'text' | 'code'; text: string }
  | { type: 'strong' | 'emphasis'; children: Inline[] }
  | { type: 'link'; href: string; children: Inline[] }
  /** `src` is a path in the site, and `text` stands for the image where it cannot be seen. */
  | { type: 'image'; src: string; text: string };

export interface Question {
  /** Unique within the lesson. */
  id: string;
  /** A prediction is not scored, and hides the rest of its step until it is answered. */
  kind: 'predict' | 'quiz';
  ask: Inline[];
  options: { text: Inline[]; correct: boolean; why: Inline[] }[];
}

export type Block =
  | { type: 'paragraph' | 'heading'; children: Inline[] }
  /** `start` is the first item's number, if that is not 1. */
  | { type: 'list'; ordered: boolean; start?: number; items: Block[][] }
  | { type: 'callout'; children: Block[] }
  | { type: 'table'; header: Inline[][]; rows: Inline[][][] }
  /**
   * Has Run and Copy, or one large button if it has a `label`. With `now`, a played lesson runs it without letting the
   * cluster settle first.
   */
  | { type: 'command'; text: string; now?: boolean; label?: string }
  /** What the command before it prints. */
  | { type: 'output'; text: string }
  | { type: 'code'; language: string; text: string }
  /** YAML that belongs under the field `path` of a file, such as `spec.template.spec`. The empty path is the top. */
  | { type: 'snippet'; text: string; file: string; path: string }
  | { type: 'question'; question: Question };

/** A condition on the cluster. The page never looks inside one; `lesson/check-schema.ts` has the fields. */
export type CheckData = Record<string, unknown>;

/** Hints that are true while the checks hold, and the node's disk lacks the `missing` path. */
export interface Lead {
  when: CheckData[];
  missing?: { node: string; path: string };
  hints: Block[][];
}

export interface Task {
  goal: Inline[];
  checks: CheckData[];
  /** Each gives away more than the last. */
  hints: Block[][];
  /** Drills only. The first lead whose checks hold gives its hints in the place of all but the first of `hints`. */
  leads?: Lead[];
  /** Drills only. A refusal with the message of one of these goes on to say whether Undo reaches a time when it held. */
  undoable?: CheckData[];
  /** Drills only. Reset step opens the task again, even after a pass. */
  repeatable?: boolean;
  solution: Block[];
  /** The same result by way of a manifest: snippets that change it, and the commands that apply it. */
  fileSolution?: Block[];
  /** Shown once the task is passed. */
  after: Block[];
  /** Near misses that the checks must refuse, with part of the reason. */
  wrong: { run: string; says: string }[];
  /** Other routes that the checks must accept. */
  also: string[];
}

/** What a step may ask for besides the lesson and the diagram. `taints` are drawn on the nodes, and `tools` is the rest of the toolbars. */
export const STEP_PANES = ['terminal', 'editor', 'clock', 'taints', 'tools'] as const;
export type StepPane = (typeof STEP_PANES)[number];

/** A group of steps that is meant to be done without a break, and ends with a summary of its own. */
export interface Sitting {
  title: string;
  minutes?: number;
  teaches: string[];
}

export interface Step {
  id: string;
  title: string;
  /** The heading that it stands under in the outline. */
  part: string;
  body: Block[];
  /** How Prepare builds this step's starting state. */
  start: { from: string; files: Record<string, string>; run: string[] };
  /** What must hold throughout the step. */
  needs: CheckData[];
  /** What must have held once before the task is judged, such as the fault to repair. */
  startsWith: CheckData[];
  task?: Task;
  /** The lines that the editor scrolls to: a path such as `spec.template.spec.tolerations`, or its nearest ancestor. */
  focus?: { file: string; path?: string };
  /** The DaemonSet, as `namespace/name`, that the diagram shows on arrival. */
  follow?: string;
  /** A Deployment, as `namespace/name`, whose Pods the diagram shows beside the DaemonSet's. */
  beside?: string;
  /** Absent where the step shows everything. */
  panes?: StepPane[];
  /** The sitting that begins with this step. */
  sitting?: Sitting;
  /** With `false`, its task and quizzes do not count towards completion. */
  scored?: boolean;
  /** The drawer pane that the step is about. */
  drawer?: DrawerPane;
  /** The diagram's reasons, the feed and the editor's advice stay hidden until the task is passed, or the learner asks. */
  conceal?: boolean;
  /** Exam tasks only. A clock shows the time taken, and the forecast and the reasons are off until the debrief. */
  exam?: boolean;
  /** For the presenter alone. */
  speakerNotes?: Block[];
  /** What the stage shows in the place of the prose before `:::after`, and of the prose after it. */
  stage?: { before?: Block[]; after?: Block[] };
}

/** A stretch of a class. `present` and `practise` hold the ids of steps that are shown, and that learners do. */
export interface PlanPart {
  title: string;
  minutes: number;
  present?: string[];
  practise?: string[];
  notes?: Block[];
}

/** A way to spend a class on the lesson. The steps that it presents are a route. */
export interface Plan {
  id: string;
  title: string;
  parts: PlanPart[];
}

export interface LessonSummary {
  id: string;
  title: string;
  summary: string;
  minutes: number;
  teaches: string[];
  /** The language of the lesson's own text, such as `de` or `pt-BR`. Absent, it is the lab's English. */
  lang?: string;
  /** The ids of the steps that count towards completion. */
  scored: string[];
}

export interface NodeLayout {
  name: string;
  role?: 'control-plane' | 'worker';
  labels?: Record<string, string>;
  taints?: { key: string; value?: string; effect: string }[];
  cpu?: string;
  memory?: string;
}

export interface Lesson extends LessonSummary {
  format: 1;
  cluster: { preset?: string; nodes?: NodeLayout[] };
  /** The working directory, below the home directory. */
  directory: string;
  files: Record<string, string>;
  /** Commands that run unseen before the first step. */
  setup: string[];
  /** Remarks beside any command that matches a pattern. */
  notes: { when: string; say: string }[];
  /** The steps of the presenter's route, if it leaves some out. */
  route?: string[];
  plans?: Plan[];
  /** The playground has none. */
  steps: Step[];
}
