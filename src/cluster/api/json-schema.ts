import { loadDescriptions, type StructDescription } from './descriptions';
import { apiVersionOf, RESOURCES } from './resources';
import { structName, structOf, type Field } from './schema';

type Schema = Record<string, unknown>;

const SCALARS: Record<string, Schema> = {
  string: { type: 'string' },
  bytes: { type: 'string', pattern: '^[A-Za-z0-9+/=\\r\\n]*$', patternErrorMessage: 'Expected base64.' },
  boolean: { type: 'boolean' },
  int32: { type: 'integer' },
  int64: { type: 'integer' },
  IntOrString: { type: ['integer', 'string'] },
  Quantity: {
    type: ['string', 'number'],
    pattern: '^\\s*[-+]?[0-9.]+([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]+)?\\s*$',
    patternErrorMessage: 'Expected a quantity, such as 100m, 0.5, 64Mi or 1G.',
  },
  Time: { type: 'string' },
  MicroTime: { type: 'string' },
  any: {},
};

/** Fields that the server insists on, though its OpenAPI document does not say so. */
const ALSO_REQUIRED: Record<string, string[]> = {
  Container: ['image'],
  DaemonSet: ['spec'],
  Deployment: ['spec'],
  Pod: ['spec'],
  PodTemplateSpec: ['spec'],
};

/** Null leaves a field unset, and makes `kubectl apply` remove it. Every struct's definition allows it already. */
function orNull(schema: Schema): Schema {
  const { type, enum: values } = schema;
  return {
    ...schema,
    ...(type !== undefined && { type: [type, 'null'].flat() }),
    ...(Array.isArray(values) && { enum: [...values, null] }),
  };
}

class Definitions {
  readonly schemas: Record<string, Schema> = {};

  constructor(private readonly descriptions: Readonly<Record<string, StructDescription>>) {}

  /** Adds a struct and those inside it, and gives a reference to it. */
  reference(type: string): Schema {
    if (!(type in this.schemas)) {
      const fields = Object.entries(structOf(type)?.fields ?? {});
      const described = this.descriptions[type];
      const required = [
        ...fields.filter(([, field]) => field.required).map(([name]) => name),
        ...(ALSO_REQUIRED[type] ?? []),
      ];
      const schema = (this.schemas[type] = {});
      Object.assign(schema, {
        title: structName(type),
        description: described?.description,
        type: ['object', 'null'],
        properties: Object.fromEntries(
          fields.map(([name, field]) => [
            name,
            this.property(field, described?.fields[name], !required.includes(name)),
          ]),
        ),
        required,
        additionalProperties: false,
      });
    }
    return { $ref: `#/definitions/${type}` };
  }

  private property(field: Field, description: string | undefined, optional: boolean): Schema {
    const element = SCALARS[field.type] ?? this.reference(field.type);
    const value = field.enum ? { ...element, enum: field.enum } : element;
    const whole =
      field.shape === 'list'
        ? { type: 'array', items: value }
        : field.shape === 'map'
          ? { type: 'object', additionalProperties: orNull(value) }
          : value;
    return { description, ...(optional ? orNull(whole) : whole) };
  }
}

/**
 * One JSON Schema for every manifest. It branches on `kind` with if/then, because under oneOf an editor
 * reports the faults of whichever kind happens to fit best.
 */
export async function editorSchema(): Promise<object> {
  const descriptions = await loadDescriptions();
  const definitions = new Definitions(descriptions);
  // What is in another group with a dot is a custom resource, of which this schema knows nothing.
  const groups = [...new Set(RESOURCES.map(({ group }) => group))].filter((group) => group.includes('.'));
  const builtIn = { apiVersion: { pattern: `^(${groups.join('|')}|[^.]*)(/|$)` } };
  const ofKind = (kind: string): Schema => ({ properties: { ...builtIn, kind: { const: kind } }, required: ['kind'] });
  const stored = RESOURCES.filter(({ kind, simulated }) => simulated && structOf(kind));
  const kinds = [...new Set(RESOURCES.map(({ kind }) => kind)), 'List'];
  const branches = stored.map((resource): [string, Schema] => {
    const apiVersion = apiVersionOf(resource);
    const version = { enum: [apiVersion], errorMessage: `The apiVersion of ${resource.kind} is ${apiVersion}.` };
    const own = { properties: { apiVersion: version }, required: ['metadata'] };
    return [resource.kind, { allOf: [definitions.reference(resource.kind), own] }];
  });
  branches.push(['List', { properties: { items: { type: 'array', items: { $ref: '#' } } } }]);
  const knownKind = {
    enum: kinds,
    enumDescriptions: kinds.map((kind) => descriptions[kind]?.description ?? ''),
    errorMessage: 'This cluster has no such kind. Kinds are case-sensitive, as in DaemonSet.',
  };
  const rules: [Schema, Schema][] = [
    [{ properties: builtIn }, { properties: { kind: knownKind } }],
    ...branches.map(([kind, schema]): [Schema, Schema] => [ofKind(kind), schema]),
  ];
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    // A document that holds only comments is null.
    type: ['object', 'null'],
    // A patch file has neither.
    dependencies: { apiVersion: ['kind'], kind: ['apiVersion'] },
    properties: {
      apiVersion: { type: 'string', examples: [...new Set(stored.map(apiVersionOf))] },
      kind: { type: 'string' },
    },
    // oxlint-disable-next-line unicorn/no-thenable -- `then` is JSON Schema's keyword.
    allOf: rules.map(([condition, schema]) => ({ if: condition, then: schema })),
    definitions: definitions.schemas,
  };
}
