import { CircleAlert, Info, Plus, TriangleAlert, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Advice } from '../../protocol/file-analysis';
import { Button } from '../controls/Button';
import { Ticked } from '../controls/Ticked';
import { runCommand } from '../store';

const LOOKS = {
  error: { tone: 'tone-red', Icon: CircleAlert },
  warning: { tone: 'tone-amber', Icon: TriangleAlert },
  info: { tone: 'tone-accent', Icon: Info },
};

interface Props {
  /** The worst of the file's `count` problems. One that the API server found has no line. */
  problem: Omit<Advice, 'line'> & { line?: number };
  count: number;
  onGo(): void;
  onFix(text: string): void;
}

/** Spells a problem out, since a squiggle may be off screen and needs a mouse. */
export function Problem({ problem: { line, severity, message, fix, create }, count, onGo, onFix }: Props): ReactNode {
  const { tone, Icon } = LOOKS[severity];
  return (
    <div className={`editor-problem ${tone}`}>
      <button type="button" title={message} onClick={onGo}>
        <Icon aria-hidden />
        <span>
          <strong>
            {line === undefined ? 'Apply would fail' : `Line ${line}`}
            {count > 1 && ` (1 of ${count})`}:
          </strong>{' '}
          <Ticked text={message} />
        </span>
      </button>
      {fix && <Button className="small" label="Fix" title={fix.title} icon={Wrench} onClick={() => onFix(fix.text)} />}
      {create && (
        <Button className="small" label="Create" title={create} icon={Plus} onClick={() => runCommand(create)} />
      )}
    </div>
  );
}
