import { byText } from '../../base/json';
import { qualifiedPlural } from '../../cluster/api/errors';
import { apiVersionOf } from '../../cluster/api/resources';
import type { Resource } from '../../cluster/api/types';
import { quote } from '../../cluster/go-format';
import { plainKind } from '../../cluster/types';
import type { Command, Invocation } from '../command';
import { connect } from '../connection';
import { KubectlError, UsageError } from '../errors';
import { alignColumns } from '../printers/columns';
import { toYaml } from '../printers/yaml';

/** Served, but not the preferred version of its group. */
const OLDER_VERSIONS = ['autoscaling/v1'];

function refuseArguments(call: Invocation): void {
  if (call.args.length > 0) throw new UsageError(call, `unexpected arguments: [${call.args.join(' ')}]`);
}

/** Of the versions of a custom resource, only the first is listed. */
function preferred(resources: readonly Resource[]): Resource[] {
  return resources.filter(({ custom, kind }, index) => !custom || resources[index - 1]?.kind !== kind);
}

function isWanted({ flags }: Invocation, resource: Resource): boolean {
  return (
    (!flags.has('api-group') || resource.group === flags.string('api-group')) &&
    (!flags.has('namespaced') || resource.namespaced === flags.bool('namespaced')) &&
    flags.list('verbs').every((verb) => resource.verbs.includes(verb)) &&
    flags.list('categories').every((category) => resource.categories.includes(category))
  );
}

function discoveryEntry({
  plural,
  singular,
  namespaced,
  group,
  version,
  kind,
  verbs,
  shortNames,
  categories,
}: Resource): object {
  const unlessEmpty = <T extends { length: number }>(value: T): T | undefined => (value.length > 0 ? value : undefined);
  return {
    name: plural,
    singularName: singular,
    namespaced,
    group: unlessEmpty(group),
    version,
    kind,
    verbs,
    shortNames: unlessEmpty(shortNames),
    categories: unlessEmpty(categories),
  };
}

export const apiResources: Command = {
  path: 'api-resources',
  flags: ['api-group', 'namespaced', 'verbs', 'categories', 'sort-by', 'no-headers', 'output', 'cached'],
  run(call) {
    const { flags, proc } = call;
    refuseArguments(call);
    const format = flags.string('output');
    if (!['', 'json', 'name', 'wide', 'yaml'].includes(format))
      throw new KubectlError(
        `unable to match a printer suitable for the output format ${quote(format)}, allowed formats are: json,name,wide,yaml`,
      );
    const order = new Map<string, 'group' | 'plural' | 'kind'>([
      ['', 'group'],
      ['name', 'plural'],
      ['kind', 'kind'],
    ]).get(flags.string('sort-by'));
    if (!order) throw new KubectlError('--sort-by accepts only name or kind');

    const resources = preferred(connect(call).resources())
      .filter((resource) => isWanted(call, resource))
      .map((resource) => ({ ...resource, kind: plainKind(resource.kind) }))
      .sort((a, b) => byText(a[order], b[order]) || byText(a.plural, b.plural));
    if (format === 'name')
      return proc.stdout.write(resources.map((resource) => `${qualifiedPlural(resource)}\n`).join(''));
    const list = {
      kind: 'APIResourceList',
      apiVersion: 'v1',
      groupVersion: '',
      resources: resources.map(discoveryEntry),
    };
    if (format === 'json') return proc.stdout.write(`${JSON.stringify(list, null, 4)}\n`);
    if (format === 'yaml') return proc.stdout.write(toYaml(list));
    const rows = resources.map((resource) => {
      const { plural, shortNames, namespaced, kind, verbs, categories } = resource;
      return [
        plural,
        shortNames.join(','),
        apiVersionOf(resource),
        `${namespaced}`,
        kind,
        verbs.join(','),
        categories.join(','),
      ];
    });
    if (!flags.bool('no-headers'))
      rows.unshift(['NAME', 'SHORTNAMES', 'APIVERSION', 'NAMESPACED', 'KIND', 'VERBS', 'CATEGORIES']);
    proc.stdout.write(alignColumns(format === 'wide' ? rows : rows.map((cells) => cells.slice(0, 5))));
  },
};

export const apiVersions: Command = {
  path: 'api-versions',
  flags: [],
  run(call) {
    refuseArguments(call);
    const versions = new Set([...connect(call).resources().map(apiVersionOf), ...OLDER_VERSIONS]);
    call.proc.stdout.write(`${[...versions].sort().join('\n')}\n`);
  },
};
