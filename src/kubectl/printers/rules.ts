import type { PolicyRule } from 'kubernetes-types/rbac/v1';
import { byText } from '../../base/json';
import { formatValue } from '../../cluster/go-format';

export const RULE_COLUMNS = ['Resources', 'Non-Resource URLs', 'Resource Names', 'Verbs'];

/** What may be done to one resource, or one URL. */
interface Grant {
  verbs: string[];
  group?: string;
  resource?: string;
  name?: string;
  url?: string;
}

function grantsOf(rules: PolicyRule[]): Grant[] {
  const merged = new Map<string, Grant>();
  for (const { apiGroups = [], resources = [], resourceNames = [undefined], verbs } of rules)
    for (const group of apiGroups)
      for (const resource of resources)
        for (const name of resourceNames) {
          const key = JSON.stringify([group, resource, name]);
          merged.set(key, {
            group,
            resource,
            name,
            verbs: [...new Set([...(merged.get(key)?.verbs ?? []), ...verbs])],
          });
        }
  const urls = rules.flatMap(({ nonResourceURLs = [], verbs }) =>
    nonResourceURLs.flatMap((url) => verbs.map((verb) => ({ url, verbs: [verb] }))),
  );
  return [...merged.values(), ...urls];
}

function listOf(item: string | undefined): string {
  return `[${item ?? ''}]`;
}

/** A row for each resource and URL. kubectl orders them by their text in Go's syntax. */
export function ruleRows(rules: PolicyRule[]): string[][] {
  const textOf = ({ verbs, group, resource, name, url }: Grant): string =>
    [formatValue(verbs), ...[group, resource, name, url].map(listOf)].join(',');
  return grantsOf(rules)
    .sort((a, b) => byText(textOf(a), textOf(b)))
    .map(({ verbs, group, resource = '', name, url }) => [
      resource.replace(/^[^/]*/, (plural) => (group ? `${plural}.${group}` : plural)),
      listOf(url),
      listOf(name),
      formatValue(verbs),
    ]);
}
