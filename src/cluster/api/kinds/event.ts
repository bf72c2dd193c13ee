import type { Kinds } from '../../types';
import { pathSegment } from '../validation/names';
import type { Kind } from './kind';

const INVOLVED = ['kind', 'namespace', 'name', 'uid', 'apiVersion', 'resourceVersion', 'fieldPath'] as const;

export const event: Kind<Kinds['Event']> = {
  group: '',
  nameRule: pathSegment,
  selectableFields: {
    ...Object.fromEntries(
      INVOLVED.map((field) => [
        `involvedObject.${field}`,
        ({ involvedObject }: Kinds['Event']) => involvedObject[field],
      ]),
    ),
    reason: ({ reason }) => reason,
    reportingComponent: ({ reportingComponent }) => reportingComponent,
    source: ({ source }) => source?.component,
    type: ({ type }) => type,
  },
};
