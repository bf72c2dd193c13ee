// Writes src/cluster/api/generated/ from a real API server's discovery and OpenAPI documents.
//
//   node scripts/generate-schema.mjs [--from DIR] [--go DIR]
//
// --from  A folder of dumps (discovery/ and openapi/, with files such as apis_apps_v1.json).
//         Without it, kubectl asks the current cluster.
// --go    A folder with checkouts of k8s.io/api and k8s.io/apimachinery. OpenAPI does not say which
//         fields are pointers, their order or their Go names; without --go, those are kept as they are.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

const { values: options } = parseArgs({ options: { from: { type: 'string' }, go: { type: 'string' } } });
const OUT = join(import.meta.dirname, '../src/cluster/api/generated');
/** Groups that are listed in discovery but get no schema. */
const UNDESCRIBED = /^(apiregistration|auth|certificates|events|flowcontrol|resource)/;
const UNDESCRIBED_KINDS = /AdmissionPolicy/;
const OPAQUE = { RawExtension: 'any', FieldsV1: 'any', JSONSchemaProps: 'any' };
const SCALARS = new Set(['Quantity', 'IntOrString', 'Time', 'MicroTime']);
const GO_FACTS = ['pointer', 'always', 'omitZero', 'goType', 'goName', 'embedded'];

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const kubectl = (path) => JSON.parse(execFileSync('kubectl', ['get', '--raw', path], { maxBuffer: 1 << 28 }));

function groupVersions() {
  const paths = options.from
    ? readdirSync(join(options.from, 'discovery')).map((file) => file.replace('.json', '').replaceAll('_', '/'))
    : Object.keys(kubectl('/openapi/v3').paths).filter((path) => /^(api|apis\/[^/]+)\/v\d+$/.test(path));
  const newest = new Map(paths.sort().map((path) => [path.replace(/\/v\d+$/, ''), path]));
  return [...newest.values()];
}

function fetchDocument(folder, path) {
  if (options.from) return readJson(join(options.from, folder, `${path.replaceAll('/', '_')}.json`));
  return kubectl(folder === 'openapi' ? `/openapi/v3/${path}` : `/${path}`);
}

/** The Go facts about each field of a struct, in declaration order, with embedded structs flattened. */
function readGoStruct(definition) {
  const [, folder, version, name] = /^io\.k8s\.(.*)\.(v\d+)\.(\w+)$/.exec(definition);
  const source = readFileSync(join(options.go, ...folder.split('.'), version, 'types.go'), 'utf8');
  const body = new RegExp(`^type ${name} struct \\{$(.*?)^\\}`, 'ms').exec(source)?.[1] ?? '';
  const fields = {};
  for (const [, goName, type, tag] of body.matchAll(/^\t(?:(\w+)\s+)?([\w.*[\]]+)\s+`.*?json:"([^"]*)"/gm)) {
    const [json, ...flags] = tag.split(',');
    if (type === 'metav1.TypeMeta') Object.assign(fields, { kind: {}, apiVersion: {} });
    else if (!json)
      for (const [key, facts] of Object.entries(readGoStruct(definition.replace(/\w+$/, type))))
        fields[key] = { ...facts, embedded: type };
    else {
      const named = /(?:^|[\]*.])([A-Z]\w*)$/.exec(type)?.[1];
      fields[json] = {
        pointer: type.startsWith('*') || undefined,
        always: !flags.includes('omitempty') || undefined,
        omitZero: flags.includes('omitzero') || undefined,
        goType: named,
        goName: goName && goName !== json[0].toUpperCase() + json.slice(1) ? goName : undefined,
      };
    }
  }
  return fields;
}

const previous = existsSync(join(OUT, 'schema.json')) ? readJson(join(OUT, 'schema.json')) : {};
const definitions = {};
const names = new Map();
const types = {};
const descriptions = {};

function elementType(property) {
  const reference = (property.$ref ?? property.allOf?.[0].$ref)?.split('/').pop();
  if (reference) return addType(reference);
  if (property.type === 'array') return 'any';
  if (property.type === 'integer') return property.format;
  return property.format === 'byte' ? 'bytes' : property.type;
}

function describeField(property, required, facts) {
  const element = property.items ?? property.additionalProperties ?? property;
  const extension = (name) => property[`x-kubernetes-${name}`];
  const strategies = extension('patch-strategy')?.split(',') ?? [];
  const field = {
    type: elementType(element),
    shape: property.items ? 'list' : property.additionalProperties ? 'map' : undefined,
    required: required || undefined,
    enum: element.enum,
    default: typeof property.default === 'object' ? undefined : property.default || undefined,
    strategy: strategies.find((strategy) => strategy !== 'retainKeys'),
    retainKeys: strategies.includes('retainKeys') || undefined,
    mergeKey: extension('patch-merge-key'),
    listKeys: extension('list-map-keys'),
    set: extension('list-type') === 'set' || undefined,
    atomic: extension('map-type') === 'atomic' || undefined,
  };
  for (const fact of GO_FACTS) field[fact] = facts[fact];
  if (field.goType === field.type) delete field.goType;
  return field;
}

/** For a field whose Go source has not been read. OpenAPI gives a default to whatever is not a pointer. */
function guessGoFacts(property, required) {
  const mayBePointer = 'allOf' in property || ['integer', 'boolean'].includes(property.type);
  return { pointer: (mayBePointer && !('default' in property)) || undefined, always: required || undefined };
}

function addType(definition) {
  if (names.has(definition)) return names.get(definition);
  const [group, , short] = definition.split('.').slice(-3);
  if (OPAQUE[short] || SCALARS.has(short)) return OPAQUE[short] ?? short;
  const name = short in types ? `${group}.${short}` : short;
  names.set(definition, name);
  const { properties = {}, required = [], description, 'x-kubernetes-map-type': mapType } = definitions[definition];
  const fields = {};
  types[name] = { atomic: mapType === 'atomic' || undefined, fields };
  descriptions[name] = { description: description ?? '', fields: {} };
  const known = options.go ? readGoStruct(definition) : (previous[name]?.fields ?? {});
  for (const key of new Set([...Object.keys(known), ...Object.keys(properties)])) {
    if (!properties[key]) continue;
    const facts = known[key] ?? guessGoFacts(properties[key], required.includes(key));
    fields[key] = describeField(properties[key], required.includes(key), facts);
    descriptions[name].fields[key] = properties[key].description ?? '';
  }
  return name;
}

const resources = [];
for (const path of groupVersions()) {
  const discovery = fetchDocument('discovery', path);
  const [version, group = ''] = discovery.groupVersion.split('/').reverse();
  const schemas = UNDESCRIBED.test(group) ? {} : fetchDocument('openapi', path).components.schemas;
  Object.assign(definitions, schemas);
  for (const { name, singularName, kind, namespaced, verbs, shortNames = [], categories = [] } of discovery.resources) {
    const definition = Object.keys(schemas).find((key) => key.endsWith(`.${kind}`));
    if (definition && !UNDESCRIBED_KINDS.test(kind) && (kind === 'Scale' || !name.includes('/'))) addType(definition);
    if (name.includes('/')) continue;
    resources.push({
      kind,
      group,
      version,
      plural: name,
      singular: singularName,
      shortNames,
      categories,
      verbs,
      namespaced,
    });
  }
}

/** One entry a line, so that a new Kubernetes version gives a readable diff. */
function write(file, data) {
  const list = Array.isArray(data);
  const lines = Object.entries(data).map(([key, value]) => (list ? '' : `"${key}":`) + JSON.stringify(value));
  writeFileSync(join(OUT, file), `${list ? '[' : '{'}\n${lines.join(',\n')}\n${list ? ']' : '}'}\n`);
}
write('resources.json', resources);
write('schema.json', types);
write('descriptions.json', descriptions);
