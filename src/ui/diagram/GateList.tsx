import { Check, Clock, Minus, X, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Gate } from '../../protocol/diagram';
import { lineOf } from '../../protocol/file-analysis';
import { Ticked } from '../controls/Ticked';
import { revealLine, useLab } from '../store';

const RESULTS: Record<Gate['result'], { Icon: LucideIcon; word: string; tone: string }> = {
  passed: { Icon: Check, word: 'passed', tone: 'eligible' },
  failed: { Icon: X, word: 'failed', tone: 'tainted' },
  waiting: { Icon: Clock, word: 'waiting', tone: 'starting' },
  'not-reached': { Icon: Minus, word: 'not reached', tone: 'absent' },
};

interface Props {
  gates: Gate[];
  daemonSetKey: string;
}

/** The one gate that decides, and then all of them in order, folded. */
export function Gates({ gates, daemonSetKey }: Props): ReactNode {
  const deciding = gates.find(({ result }) => result === 'failed') ?? gates.find(({ result }) => result === 'waiting');
  const passed = gates.every(({ result }) => result === 'passed');
  return (
    <>
      {deciding && <GateList label="Deciding gate" gates={[deciding]} daemonSetKey={daemonSetKey} />}
      <details>
        <summary>
          {passed ? `Nothing is in the way: all ${gates.length} checks pass` : `All ${gates.length} checks`}
        </summary>
        <GateList label="Gates" gates={gates} daemonSetKey={daemonSetKey} />
      </details>
    </>
  );
}

function GateList({ label, gates, daemonSetKey }: Props & { label: string }): ReactNode {
  const analysis = useLab((state) => state.analysis);
  const outline = analysis?.outlines.find(({ kind, key }) => kind === 'DaemonSet' && key === daemonSetKey);
  return (
    <ol className="gates" aria-label={label}>
      {gates.map(({ name, result, details, path }) => {
        const { Icon, word, tone } = RESULTS[result];
        const line = outline && lineOf(outline, path);
        return (
          <li key={name} data-result={result}>
            <Icon size={15} className={tone} aria-hidden />
            <b>
              {name} <span className={tone}>{word}</span>
            </b>{' '}
            <div>
              {details.map((detail, index) => (
                <span key={index}>
                  <Ticked text={detail} />{' '}
                </span>
              ))}
              {!outline && result === 'failed' && <small>See {path}</small>}
            </div>
            {analysis && line && (
              <button
                type="button"
                className="diagram-link"
                aria-label={`Go to line ${line} of ${analysis.name}, for ${name}`}
                title={path}
                onClick={() => revealLine(analysis.name, line)}
              >
                line {line}
              </button>
            )}
          </li>
        );
      })}
    </ol>
  );
}
