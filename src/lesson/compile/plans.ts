import type { z } from 'zod';
import type { Plan } from '../../protocol/lesson';
import type { Prose } from './markdown';
import type { Mistakes } from './mistakes';
import type { lessonSchema } from './schema';
import type { ParsedYaml } from './source';
import { suggest } from './wording';

type Settings = ParsedYaml<z.infer<typeof lessonSchema>>;

/** Reports each step that the route or a plan names, and the lesson lacks. */
export function checkNamedSteps({ value, placeOf }: Settings, ids: string[], mistakes: Mistakes): void {
  function check(named: string[] | undefined, ...path: PropertyKey[]): void {
    for (const [index, id] of (named ?? []).entries())
      if (!ids.includes(id))
        mistakes.add(placeOf(...path, index), `${path.join('.')}: no step is called "${id}"${suggest(id, ids)}`);
  }
  check(value.route, 'route');
  for (const [plan, { parts }] of (value.plans ?? []).entries())
    for (const [index, part] of parts.entries())
      for (const field of ['present', 'practise'] as const) check(part[field], 'plans', plan, 'parts', index, field);
}

export function compilePlans({ value, textPlaceOf }: Settings, prose: Prose): Plan[] | undefined {
  return value.plans?.map((plan, at) => ({
    ...plan,
    parts: plan.parts.map(({ notes, ...part }, index) => ({
      ...part,
      ...(notes && { notes: prose.toRead(notes, textPlaceOf('plans', at, 'parts', index, 'notes')) }),
    })),
  }));
}
