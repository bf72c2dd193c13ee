// Schemas that the rows of many tables share.

import { z } from 'zod/mini';

/** Virtual milliseconds since the Unix epoch, within what a `Date` can hold. */
export const timeSchema = z.number().check(z.gte(0), z.lte(8e15));

/** A number that may be infinite or NaN, which JSON stores as null. */
export const anyNumberSchema = z.custom<number>((value) => typeof value === 'number' || value === null, 'not a number');

export const stringsSchema = z.array(z.string());
export const stringMapSchema = z.record(z.string(), z.string());
export const stringPairsSchema = z.array(z.tuple([z.string(), z.string()]));

/** Throws an error that names the first faulty field, such as `launch.argv.0: expected string`. */
export function checkValue(schema: z.ZodMiniType, value: unknown): void {
  const [issue] = schema.safeParse(value).error?.issues ?? [];
  if (!issue) return;
  const wrongType = issue.code === 'invalid_type' && `expected ${issue.expected}`;
  const fault = wrongType || (issue.code === 'custom' ? issue.message : issue.code.replaceAll('_', ' '));
  throw new Error(issue.path.length > 0 ? `${issue.path.join('.')}: ${fault}` : fault);
}
