import { equal } from '../../../base/json';
import { quote } from '../../go-format';
import type { apps, DaemonSet } from '../../types';
import { internalForm } from '../quoted-objects';
import type { Path } from '../validation/errors';
import { validateSelector } from '../validation/metadata';
import { fill, type Kind } from './kind';
import {
  isEmpty,
  magnitude,
  rollingByDefault,
  validateAmount,
  validateAtMostAll,
  validateLongRunningTemplate,
  validateMatch,
  validateSameSelector,
  WORKLOAD,
} from './workload';

/** The annotation in which the server counts changes to the Pod template. */
export const TEMPLATE_GENERATION = 'deprecated.daemonset.template.generation';

function validateDaemonStrategy(strategy: apps.DaemonSetUpdateStrategy, path: Path): void {
  if (strategy.type === 'OnDelete') return;
  if (strategy.type !== 'RollingUpdate')
    return path.unsupported(internalForm('DaemonSetUpdateStrategy', strategy), ['RollingUpdate', 'OnDelete']);
  const { maxUnavailable, maxSurge } = strategy.rollingUpdate ?? {};
  const [unavailable, surge] = [path.child('rollingUpdate.maxUnavailable'), path.child('rollingUpdate.maxSurge')];
  validateAmount(maxUnavailable, unavailable);
  validateAmount(maxSurge, surge);
  validateAtMostAll(maxUnavailable, unavailable);
  validateAtMostAll(maxSurge, surge);
  if (magnitude(maxUnavailable) && magnitude(maxSurge))
    surge.invalid(maxSurge, 'may not be set when maxUnavailable is non-zero');
  if (!magnitude(maxUnavailable) && !magnitude(maxSurge)) unavailable.required('cannot be 0 when maxSurge is 0');
}

function validateDaemonSet({ spec }: DaemonSet, old: DaemonSet | undefined, root: Path): void {
  const path = root.child('spec');
  validateSameSelector(spec, old?.spec, path);
  validateSelector(spec.selector, path.child('selector'));
  validateMatch(spec, path);
  if (isEmpty(spec.selector)) path.child('selector').invalid(spec.selector, 'empty selector is invalid for daemonset');
  validateLongRunningTemplate(spec, 'DaemonSet', path);
  path.child('minReadySeconds').nonNegative(spec.minReadySeconds);
  validateDaemonStrategy(spec.updateStrategy ?? {}, path.child('updateStrategy'));
  path.child('revisionHistoryLimit').nonNegative(spec.revisionHistoryLimit);
}

export const daemonSet: Kind<DaemonSet> = {
  group: 'apps',
  ...WORKLOAD,
  defaults: {
    DaemonSet: ({ metadata }: DaemonSet) => {
      (metadata.annotations ??= {})[TEMPLATE_GENERATION] ??= '0';
    },
    DaemonSetSpec: fill<apps.DaemonSetSpec>({ revisionHistoryLimit: 10 }),
    DaemonSetUpdateStrategy: rollingByDefault(1, 0),
  },
  conversionError({ metadata }) {
    const count = metadata.annotations?.[TEMPLATE_GENERATION];
    return count === undefined || /^[-+]?\d+$/.test(count)
      ? undefined
      : `strconv.ParseInt: parsing ${quote(count)}: invalid syntax`;
  },
  prepareForCreate({ metadata: { annotations } }) {
    if (annotations && !(Number(annotations[TEMPLATE_GENERATION]) >= 1)) annotations[TEMPLATE_GENERATION] = '1';
  },
  prepareForUpdate({ metadata, spec }, old) {
    const before = Number(old.metadata.annotations?.[TEMPLATE_GENERATION]);
    const after = equal(spec.template, old.spec.template) ? before : before + 1;
    metadata.annotations = { ...metadata.annotations, [TEMPLATE_GENERATION]: String(after) };
  },
  validate: validateDaemonSet,
};
