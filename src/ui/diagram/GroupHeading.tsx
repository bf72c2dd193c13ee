import type { ReactNode } from 'react';
import { plural } from '../../base/plural';
import type { DiagramView } from '../../protocol/diagram';
import { countOf, gapLines, groupLine, type NodeGroup } from '../../protocol/groups';
import { Ticked } from '../controls/Ticked';
import { forecastGrouping, groupTone, verdictGrouping } from './groups';
import { withoutDomains } from './wording';

/** One line: a group's name, its count and its causes. Where Apply would change those, it tells the forecast's. */
export function GroupHeading({ view, group }: { view: DiagramView; group: NodeGroup }): ReactNode {
  const now = verdictGrouping(view) && group;
  const forecast = view.preview?.outcome === 'reverts' ? undefined : forecastGrouping(view);
  const then = forecast?.groups.find(({ name }) => name === group.name);
  const later = then && (!now || groupLine(then) !== groupLine(now)) ? then : undefined;
  const told = later ?? now;
  const note = told ? withoutDomains(gapLines(told).join('; ')) : plural(group.nodes.length, 'node');
  const title = [now && groupLine(now), later && `After Apply: ${groupLine(later)}`].filter(Boolean).join('\n');
  return (
    <p className="group-heading" title={title.replaceAll('`', '')}>
      <b>{group.name}</b> {now && <b className={groupTone(now)}>{countOf(now)}</b>}{' '}
      {later && (
        <b className="preview">
          <span aria-hidden>→</span>
          <span className="visually-hidden">after Apply</span> {countOf(later)}
        </b>
      )}{' '}
      {note && <Ticked text={`· ${note}`} />}
    </p>
  );
}
