import { ChevronDown, ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { CoverageCell, CoverageView } from '../../protocol/coverage';
import { countOf, gapLines, type NodeGroup } from '../../protocol/groups';
import { shortNodeName } from '../../protocol/node-names';
import { Ticked } from '../controls/Ticked';
import { groupTone } from '../diagram/groups';
import { MOST_FLOWCHART_NODES } from '../diagram/layout';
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

function GroupCell({ group }: { group: NodeGroup }): ReactNode {
  const tone = groupTone(group);
  const state = tone === 'absent' ? 'excluded' : tone;
  const causes = gapLines(group).join('; ');
  return (
    <td data-state={state} title={causes.replaceAll('`', '')}>
      <b>
        <span aria-hidden>{STATES[state].mark}</span> {countOf(group)}
      </b>{' '}
      {causes && (
        <small>
          <Ticked text={withoutDomains(causes)} />
        </small>
      )}
    </td>
  );
}

interface RowsProps {
  coverage: CoverageView;
  /** Indexes of the DaemonSets, in the order of the columns. */
  order: number[];
}

function NodeRows({ coverage, order, only }: RowsProps & { only?: string[] }): ReactNode {
  const naming = useLab(({ diagram }) => diagram);
  const wanted = only && new Set(only);
  return coverage.nodes
    .filter(({ name }) => wanted?.has(name) ?? true)
    .map(({ name, cells }) => (
      <tr key={name}>
        <th scope="row" title={name}>
          {naming ? shortNodeName(naming, name) : name}
        </th>
        {order.map((index) => (
          <Cell key={index} cell={cells[index]!} />
        ))}
      </tr>
    ));
}

/** A row for the group with the index `at`, which opens to show its nodes. */
function GroupRows({ coverage, order, group, at }: RowsProps & { group: NodeGroup; at: number }): ReactNode {
  const [open, setOpen] = useState(false);
  const Chevron = open ? ChevronDown : ChevronRight;
  return (
    <>
      <tr className="coverage-group">
        <th scope="row">
          <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
            <Chevron size={14} aria-hidden /> {group.name}
          </button>
        </th>
        {order.map((index) => (
          <GroupCell key={index} group={coverage.daemonSets[index]!.grouping!.groups[at]!} />
        ))}
      </tr>
      {open && <NodeRows coverage={coverage} order={order} only={group.nodes} />}
    </>
  );
}

/** Every DaemonSet against every node, or in a large cluster against every group of nodes. */
export function Coverage(): ReactNode {
  const coverage = useLab((state) => state.coverage);
  const followed = useLab(({ diagram }) => diagram?.daemonSet?.key);
  if (!coverage) return null;
  if (coverage.daemonSets.length === 0) return <p className="pane-placeholder">The cluster has no DaemonSet.</p>;
  // The cluster's own DaemonSets are seldom the ones in question.
  const columns = coverage.daemonSets
    .map((daemonSet, index) => ({ ...daemonSet, index, system: daemonSet.key.startsWith('kube-system/') }))
    .sort((a, b) => Number(a.system) - Number(b.system));
  const order = columns.map(({ index }) => index);
  const groups = coverage.nodes.length > MOST_FLOWCHART_NODES ? columns[0]?.grouping?.groups : undefined;
  return (
    <div className="drawer-scroll">
      <table className="drawer-table coverage" aria-label="DaemonSets by node">
        <thead>
          <tr>
            <th scope="col">{groups ? 'Nodes' : 'Node'}</th>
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
          {groups?.map((group, at) => (
            <GroupRows key={group.name} coverage={coverage} order={order} group={group} at={at} />
          )) ?? <NodeRows coverage={coverage} order={order} />}
        </tbody>
      </table>
    </div>
  );
}
