// The forecast as the page shows it.

import { applyCommand, kustomizationDirectory } from '../base/file-commands';
import type { WorldSnapshot } from '../cluster/world';
import type { Preview } from '../protocol/diagram';
import type { Previewed } from '../view/diagram';
import type { Draft } from '../view/draft';
import { forecastApply, type Copy } from './forecast';
import { sectionsOf } from './sections';
import { harmOf, summaryOf } from './summary';
import type { Forecast } from './types';
import { keyOfForecast } from './words';

function outcomeOf(forecast: Forecast): Preview['outcome'] {
  const { refusal, daemonSets, objects } = forecast;
  if (refusal !== undefined) return 'refused';
  if (objects.every(({ result }) => result === 'unchanged')) return 'unchanged';
  if (daemonSets.some(({ reverts }) => reverts)) return 'reverts';
  return daemonSets.some(({ problems }) => problems.length > 0) || harmOf(forecast) ? 'trouble' : 'changes';
}

/** What the editor's Apply button would do with `draft`. */
export async function previewApply(copy: Copy, world: WorldSnapshot, draft: Required<Draft>): Promise<Previewed> {
  const directory = kustomizationDirectory(draft.name);
  const built = directory && (await (await copy(world)).run(`kubectl kustomize ${directory}`));
  const applied = built ? { ...draft, text: built.stdout } : draft;
  const { forecast, drafted, naming } = await forecastApply(copy, world, applied, applyCommand(draft.name));
  const { refusal, daemonSets } = forecast;
  const preview = {
    outcome: outcomeOf(forecast),
    ...(refusal !== undefined && { refusal }),
    sections: sectionsOf(forecast, naming),
    surviving: daemonSets.flatMap(({ surviving }) => surviving),
    daemonSets: daemonSets
      .filter(({ outcome }) => outcome !== 'refused' && outcome !== 'unchanged')
      .flatMap((each) =>
        each.coverage ? { key: keyOfForecast(each), changes: each.nodes, grouping: each.coverage } : [],
      ),
  };
  return { drafted, beside: (shown) => ({ ...preview, summary: summaryOf(forecast, { naming, shown }) }) };
}
