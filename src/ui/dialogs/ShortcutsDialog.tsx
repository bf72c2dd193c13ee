import type { ReactNode } from 'react';
import { type Action, ACTIONS } from '../actions';
import { displayKeys } from '../shortcuts';
import { Dialog } from './Dialog';

type Row = [keys: string, does: string];

const rowsOf = (wanted: (action: Action) => unknown): Row[] =>
  Object.values(ACTIONS).flatMap((action): Row[] =>
    action.keys && wanted(action) ? [[action.keys, action.description ?? action.label]] : [],
  );

const GROUPS: [title: string, rows: Row[]][] = [
  ['Presenting', rowsOf(({ scope }) => scope === 'presenting')],
  ['Anywhere', rowsOf(({ scope }) => scope === undefined)],
  ['When you are not typing', rowsOf(({ scope }) => scope === 'not-typing')],
  [
    'Terminal and editor',
    [
      ['Tab', 'Complete, or indent'],
      ['Esc, Tab', 'Move the focus out'],
      ['Ctrl+C', 'Stop the command'],
      ['Ctrl+L', 'Clear the terminal'],
      ['Ctrl+Space', 'Suggest fields'],
    ],
  ],
];

export function ShortcutsDialog(): ReactNode {
  return (
    <Dialog title="Keyboard shortcuts" wide>
      <div className="shortcuts">
        {GROUPS.map(([title, rows]) => (
          <div key={title}>
            <h3 className="eyebrow">{title}</h3>
            <dl>
              {rows.map(([keys, does]) => (
                <div key={does}>
                  <dt>
                    <kbd>{displayKeys(keys)}</kbd>
                  </dt>
                  <dd>{does}</dd>
                </div>
              ))}
            </dl>
          </div>
        ))}
      </div>
    </Dialog>
  );
}
