import { z } from 'zod';
import { findResource } from '../cluster/api/resources';
import { parseDuration } from '../kubectl/flags/duration';
import { JsonPath } from '../kubectl/printers/jsonpath';
import { RULES } from '../monitoring/rules';

function passes(read: (text: string) => unknown): (text: string) => boolean {
  return (text) => {
    try {
      return Boolean(read(text));
    } catch {
      return false;
    }
  };
}

const parsedBy = (Parser: new (text: string) => object): ((text: string) => boolean) =>
  passes((text) => new Parser(text));
const namesAKind = (text: string): boolean => findResource(text.split('/')[0] ?? '') !== undefined;

const A_DURATION = 'write a time such as 10s or 2m, of an hour at most';
const duration = z.string(A_DURATION).refine(
  passes((text) => parseDuration(text) >= 0 && parseDuration(text) <= 60 * 60_000),
  A_DURATION,
);

export const pattern = z.string().refine(parsedBy(RegExp), 'is not a regular expression');
export const daemonSetKey = z.string().regex(/^[^/]+\/[^/]+$/, 'write it as namespace/name');
const nodes = z.union([z.literal('all'), z.array(z.string())]);

const common = {
  /** The reason to give when it fails. `{value}` stands for what was found. */
  else: z.string().optional(),
  /** If it fails while something is under way, the learner is told to wait, and not that they are wrong. */
  waiting: z.boolean().optional(),
};

/** Objects, as `kubectl get` would find them: `kind/name`, or a kind with selectors. */
const objectCheck = z
  .strictObject({
    ...common,
    get: z.string().refine(namesAKind, 'is not a kind of resource'),
    namespace: z.string().optional(),
    selector: z.string().optional(),
    fields: z.string().optional(),
    /** How many there must be. Without it, at least one. */
    count: z.int().min(0).optional(),
    /** JSONPath, whose output for each object is tested by the fields below. */
    path: z.string().refine(parsedBy(JsonPath), 'is not a JSONPath template').optional(),
    equals: z.union([z.string(), z.number(), z.boolean()]).transform(String).optional(),
    matches: pattern.optional(),
    lacks: pattern.optional(),
  })
  .refine(({ path, equals, matches, lacks }) => path || (equals ?? matches ?? lacks) === undefined, {
    message: '`equals`, `matches` and `lacks` test the output of a `path`, and there is none',
  })
  .refine(({ path, equals, matches, lacks }) => !path || (equals ?? matches ?? lacks) !== undefined, {
    message: 'a `path` needs `equals`, `matches` or `lacks` to test its output',
  })
  .refine(({ get, selector, fields }) => !get.includes('/') || (selector ?? fields) === undefined, {
    message: '`selector` and `fields` go with a kind alone, not with kind/name',
  });

const daemonSetCheck = z.strictObject({
  ...common,
  daemonSet: daemonSetKey,
  /** The template tolerates this taint, written `key[=value]:Effect`. */
  tolerates: z
    .string()
    .regex(/^[^=:]+(=[^:]*)?:\w+$/, 'write it as key[=value]:Effect')
    .optional(),
  /** The controller wants a Pod on exactly these nodes. */
  wants: nodes.optional(),
  /** Exactly these nodes have a Pod, and each is ready and of the current revision. */
  runsOn: nodes.optional(),
});

/** A command in the terminal matched `ran`, and its output matched `printed`. */
const commandCheck = z.strictObject({
  ...common,
  ran: pattern,
  printed: pattern.optional(),
  /** The output of the command that matched `ran` must not match this. */
  lacks: pattern.optional(),
});

/** One value or a list, with a mistake reported against the value and not against the choice. */
const oneOrMore = (item: z.ZodType<string>): z.ZodType<string[]> =>
  z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(item).min(1));

/** A command read these objects, however it was spelt, and its output matched `printed`. */
const showedCheck = z.strictObject({
  ...common,
  showed: oneOrMore(
    z
      .string()
      .regex(/^[^/]+(\/[\w.:*-]+)?$/, 'write it as kind or kind/name, where * stands for any characters')
      .refine(namesAKind, 'is not a kind of resource'),
  ),
  namespace: z.string().optional(),
  through: z.enum(['logs', 'exec']).optional(),
  printed: oneOrMore(pattern).optional(),
  lacks: pattern.optional(),
});

const fileCheck = z.strictObject({
  ...common,
  file: z.string(),
  matches: pattern.optional(),
  lacks: pattern.optional(),
});

const alertState = z.enum(['inactive', 'pending', 'firing']);

/** An alert is in this state, or in one of these. */
const alertCheck = z.strictObject({
  ...common,
  alert: z.enum(RULES.map(({ name }) => name)),
  state: z.union([alertState, z.array(alertState)]),
});

export type AlertCheck = z.infer<typeof alertCheck>;
export type ObjectCheck = z.infer<typeof objectCheck>;
export type DaemonSetCheck = z.infer<typeof daemonSetCheck>;
export type CommandCheck = z.infer<typeof commandCheck>;
export type FileCheck = z.infer<typeof fileCheck>;
export type ShowedCheck = z.infer<typeof showedCheck>;
type Common = Pick<ObjectCheck, 'else' | 'waiting'>;
export type AfterCheck = Common & { after: string[]; expect?: Check[]; within?: string; wait?: string };
export type Check =
  | ObjectCheck
  | DaemonSetCheck
  | CommandCheck
  | ShowedCheck
  | AfterCheck
  | FileCheck
  | AlertCheck
  | (Common & { anyOf: Check[] })
  | (Common & { not: Check });

/** The first field decides a check's kind, so that a mistake is reported against that kind's schema alone. */
export const checkSchema: z.ZodType<Check> = z.record(z.string(), z.unknown()).transform((data, context) => {
  const schema = Object.entries(KINDS).find(([field]) => field in data)?.[1];
  const result = schema?.safeParse(data);
  if (result?.success) return result.data;
  const unknownKind = { code: 'custom', message: `a check needs one of: ${Object.keys(KINDS).join(', ')}` } as const;
  for (const issue of result?.error.issues ?? [unknownKind]) context.addIssue({ ...issue });
  return z.NEVER;
});

function needsTrial(check: Check): boolean {
  if ('not' in check) return needsTrial(check.not);
  return 'anyOf' in check ? check.anyOf.some(needsTrial) : 'after' in check;
}

/** A check that has its answer at once. */
export const instantCheckSchema = checkSchema.refine(
  (check) => !needsTrial(check),
  "`after` can only be one of a task's checks, and not inside another `after`",
);

const afterCheck = z
  .strictObject({
    ...common,
    after: oneOrMore(z.string().min(1)),
    expect: z.array(instantCheckSchema).min(1).optional(),
    within: duration.optional(),
    wait: duration.optional(),
  })
  .refine(({ expect, wait }) => expect ?? wait === undefined, '`wait` comes before `expect`, and there is none');

const KINDS: Record<string, z.ZodType<Check>> = {
  get: objectCheck,
  daemonSet: daemonSetCheck,
  ran: commandCheck,
  showed: showedCheck,
  after: afterCheck,
  file: fileCheck,
  alert: alertCheck,
  anyOf: z.strictObject({ ...common, anyOf: z.array(checkSchema).min(1) }),
  not: z.strictObject({ ...common, not: checkSchema, else: z.string() }),
};
