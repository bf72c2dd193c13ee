import type { ReactNode } from 'react';
import type { CoverageCell } from '../../protocol/coverage';
import { Ticked } from '../controls/Ticked';
import { POD_MARKS, withoutDomains } from '../diagram/wording';
import { attempt } from '../notices';
import { lab, useLab } from '../store';

const STATES: Record<CoverageCell['state'], { mark: string; word: string }> = {
  ready: { mark: POD_MARKS.ready, word: 'Ready' },
  starting: { mark: POD_MARKS.starting, word: 'Starting' },
  failing: { mark: POD_MARKS.failing, word: 'Failing' },
  terminating: { mark: POD_MARKS.terminating, word: 'Terminating' },
  missing: { mark: POD_MARKS.absent, word: 'No Pod' },
  excluded: { mark: '–', word: 'Not wanted' },
};

function Cell({ cell: { state, pod, reason } }: { cell: CoverageCell }): ReactNode {
  const { mark, word } = STATES[state];
  return (
    <td data-state={state} title={[pod, reason].filter(Boolean).join(': ')}>
      <b>
        <span aria-hidden>{mark}</span> {word}
      </b>{' '}
      {reason && (
        <small>
          <Ticked text={withoutDomains(reason)} />
        </small>
      )}
    </td>
  );
}

/** Every DaemonSet against every node. */
export function Coverage(): ReactNode {
  const coverage = useLab((state) => state.coverage);
  const prefix = useLab(({ diagram }) => diagram?.namePrefix ?? '');
  const followed = useLab(({ diagram }) => diagram?.daemonSet?.key);
  if (!coverage) return null;
  if (coverage.daemonSets.length === 0) return <p className="pane-placeholder">The cluster has no DaemonSet.</p>;
  // The cluster's own DaemonSets are seldom the ones in question.
  const columns = coverage.daemonSets
    .map((daemonSet, index) => ({ ...daemonSet, index, system: daemonSet.key.startsWith('kube-system/') }))
    .sort((a, b) => Number(a.system) - Number(b.system));
  return (
    <div className="drawer-scroll">
      <table className="drawer-table coverage" aria-label="DaemonSets by node">
        <thead>
          <tr>
            <th scope="col">Node</th>
            {columns.map(({ key, counts }) => (
              <th key={key} scope="col">
                <button
                  type="button"
                  title={`Show ${key} in the diagram`}
                  aria-pressed={key === followed}
                  onClick={() => attempt(lab.follow(key))}
                >
                  {key.split('/')[1]}{' '}
                  <small>
                    {key.split('/')[0]} · {counts.ready}/{counts.desired}
                    <span className="visually-hidden"> ready</span>
                  </small>
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {coverage.nodes.map(({ name, cells }) => (
            <tr key={name}>
              <th scope="row" title={name}>
                {name.startsWith(prefix) ? name.slice(prefix.length) : name}
              </th>
              {columns.map(({ key, index }) => (
                <Cell key={key} cell={cells[index]!} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
