import { z } from 'zod';
import { DRAWER_PANE_NAMES } from '../../protocol/drawer';
import { LIMITS } from '../../base/limits';
import { parseQuantity } from '../../cluster/api/quantity';
import { PRESETS } from '../../cluster/bootstrap/presets';
import { STEP_PANES } from '../../protocol/lesson';
import { EVERY_STEP } from '../../protocol/presenter';
import { checkSchema, daemonSetKey, instantCheckSchema, pattern } from '../check-schema';

const text = z.string().min(1);
/** A scalar that YAML may have read as a number, such as `2` CPUs. */
const scalar = z.union([z.string(), z.number()], 'must be text or a number').transform(String);
const texts = z.array(text).default([]);
const checks = z.array(instantCheckSchema).default([]);
export const fileName = z.string().regex(/^\w[\w.-]*$/, 'use only letters, digits, dots, dashes and underscores');

function isQuantity(amount: string): boolean {
  try {
    return parseQuantity(amount) > 0;
  } catch {
    return false;
  }
}

const quantity = scalar.refine(isQuantity, 'write an amount such as 2, 500m or 4Gi');

const nodeLayout = z.strictObject({
  name: text,
  role: z.enum(['control-plane', 'worker']).optional(),
  labels: z.record(z.string(), z.string()).optional(),
  taints: z
    .array(
      z.strictObject({
        key: text,
        value: z.string().optional(),
        effect: z.enum(['NoSchedule', 'PreferNoSchedule', 'NoExecute']),
      }),
    )
    .optional(),
  cpu: quantity.optional(),
  memory: quantity.optional(),
});

const cluster = z
  .strictObject({
    preset: scalar.pipe(z.enum([...PRESETS.keys()])).optional(),
    nodes: z
      .array(nodeLayout)
      .min(1)
      .max(LIMITS.nodes, `has more than the limit of ${LIMITS.nodes} nodes`)
      .refine((nodes) => new Set(nodes.map(({ name }) => name)).size === nodes.length, 'two nodes have the same name')
      .optional(),
  })
  .refine(({ preset, nodes }) => !(preset && nodes), 'give `preset` or `nodes`, and not both');

const language = z.string().regex(/^[a-z]{2,3}(-[a-z\d]{1,8})*$/i, "give a language's code, such as de, ja or pt-BR");

const stepIds = z.array(text).min(1).optional();

const plan = z.strictObject({
  id: z
    .string()
    .regex(/^[a-z][a-z0-9-]*$/, 'use lower-case letters, digits and dashes, and start with a letter')
    .refine((id) => id !== EVERY_STEP, `"${EVERY_STEP}" stands for every step, so a plan cannot be called that`),
  title: text,
  parts: z
    .array(
      z.strictObject({
        title: text,
        minutes: z.int().min(1),
        present: stepIds,
        practise: stepIds,
        notes: text.optional(),
      }),
    )
    .min(1),
});

export const lessonSchema = z.strictObject({
  format: z.literal(1).default(1),
  title: text,
  summary: text,
  lang: language.optional(),
  minutes: z.int().min(0).default(10),
  /** Its place on the home page. */
  order: z.number().default(0),
  teaches: texts,
  cluster: cluster.default({}),
  directory: z
    .string()
    .regex(/^(\w[\w.-]*(\/|$))*$/, 'give a plain path below the home directory')
    .default(''),
  setup: texts,
  notes: z.array(z.strictObject({ when: pattern, say: text })).default([]),
  route: z.array(text).optional(),
  plans: z
    .array(plan)
    .refine((plans) => new Set(plans.map(({ id }) => id)).size === plans.length, 'two plans have the same id')
    .optional(),
});

export const stepSchema = z.strictObject({
  title: text,
  /** Left out, it is the previous step's. */
  part: text.optional(),
  start: z
    .strictObject({
      /** `previous`, `fresh`, or the id of an earlier step whose end this one starts from. */
      from: text.default('previous'),
      /** File names in the working directory, each with the path of its text in the lesson's folder. */
      files: z.record(fileName, text).default({}),
      run: texts,
    })
    .prefault({}),
  needs: checks,
  startsWith: checks,
  focus: z.strictObject({ file: text, path: text.optional() }).optional(),
  follow: daemonSetKey.optional(),
  beside: daemonSetKey.optional(),
  /** Left out, they are the previous step's. */
  panes: z.array(z.enum(STEP_PANES)).optional(),
  sitting: z.strictObject({ title: text, minutes: z.int().min(1).optional(), teaches: texts }).optional(),
  scored: z.boolean().optional(),
  drawer: z.enum(DRAWER_PANE_NAMES).optional(),
  conceal: z.boolean().optional(),
  speakerNotes: text.optional(),
  /** An empty text leaves that prose off the stage. */
  stage: z.strictObject({ before: z.string().optional(), after: z.string().optional() }).optional(),
  task: z
    .strictObject({
      goal: text,
      checks: z.array(checkSchema).min(1),
      hints: texts,
      /** Markdown with commands. Left out, the commands in the step's prose are the solution. */
      solution: text.optional(),
      fileSolution: text.optional(),
      wrong: z.array(z.strictObject({ run: text, says: text })).default([]),
      also: texts,
    })
    .optional(),
});

export const questionSchema = z.strictObject({
  /** The key under which answers are saved. It defaults to the question's position in the step. */
  id: text.optional(),
  ask: text,
  options: z
    .array(z.strictObject({ text, correct: z.boolean().default(false), why: text }))
    .min(2)
    .refine((options) => options.some(({ correct }) => correct), 'mark at least one option with `correct: true`'),
});
