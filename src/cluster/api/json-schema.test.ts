import { expect, it } from 'vitest';
import { editorSchema } from './json-schema';

it('allows null for every optional field, as kubectl apply does', async () => {
  const { definitions } = await editorSchema();
  const takesNull = ({ $ref, type = ['null'], enum: values = [null] }) =>
    $ref ? takesNull(definitions[$ref.split('/').at(-1)]) : [type].flat().includes('null') && values.includes(null);
  const refusing = Object.entries(definitions).flatMap(([name, { properties, required }]) =>
    Object.keys(properties)
      .filter((field) => !required.includes(field) && !takesNull(properties[field]))
      .map((field) => `${name}.${field}`),
  );
  expect(refusing).toEqual([]);
  expect(takesNull(definitions.PodSpec.properties.nodeSelector.additionalProperties)).toBe(true);
  expect(takesNull(definitions.PodSpec.properties.containers)).toBe(false);
});
