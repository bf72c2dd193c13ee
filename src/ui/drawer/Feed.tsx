import { Eye } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { offersReasons } from '../../protocol/steps';
import { Button } from '../controls/Button';
import { Ticked } from '../controls/Ticked';
import { stepAt } from '../navigation';
import { attempt } from '../notices';
import { lab, useLab } from '../store';
import { timeOfDay } from './virtual-time';

function Concealed(): ReactNode {
  const step = useLab(stepAt);
  const asked = useLab((state) => state.progress[state.stepId ?? '']?.reasonsShown);
  if (!step?.conceal || asked)
    return <p className="pane-placeholder">The feed is hidden until you have made your prediction.</p>;
  return (
    <p className="pane-placeholder">
      The feed is hidden, because it would give the answer away.
      {offersReasons(step) && (
        <Button className="small" label="Show reasons" icon={Eye} onClick={() => attempt(lab.showReasons())} />
      )}
    </p>
  );
}

/** Who did what, and why. */
export function Feed(): ReactNode {
  const feed = useLab((state) => state.feed);
  const concealed = useLab(({ diagram }) => diagram?.concealed);
  const [filter, setFilter] = useState('');
  if (concealed) return <Concealed />;
  if (!feed) return null;
  const words = filter.toLowerCase().split(/\s+/);
  const shown = feed.filter(({ actor, text, namespace = '' }) =>
    words.every((word) => `${actor} ${text} ${namespace}`.toLowerCase().includes(word)),
  );
  return (
    <>
      <div className="drawer-scroll feed" role="group" aria-label="What happened, latest last" tabIndex={0}>
        {shown.length === 0 && (
          <p className="pane-placeholder">{filter ? 'Nothing matches the filter.' : 'Nothing has happened yet.'}</p>
        )}
        <ol>
          {shown.map(({ at, actor, text }, index) => (
            <li key={index}>
              <time>{timeOfDay(at)}</time>
              <span>
                <b>{actor}</b> <Ticked text={text} />
              </span>
            </li>
          ))}
        </ol>
      </div>
      <div className="drawer-footer">
        <input
          type="search"
          aria-label="Filter the feed"
          placeholder="Filter by node, Pod or controller"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
      </div>
    </>
  );
}
