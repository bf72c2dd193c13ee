import type { ReactNode } from 'react';
import { type ActionId, ACTIONS, isEnabled, perform } from '../actions';
import { ariaKeys, displayKeys } from '../shortcuts';
import { useLab } from '../store';
import { Button, type ButtonProps } from './Button';

export function ActionButton({ action: id, ...rest }: { action: ActionId } & Partial<ButtonProps>): ReactNode {
  const action = ACTIONS[id];
  const { label, icon, keys } = action;
  const enabled = useLab((state) => isEnabled(action, state));
  const shortcut = keys && {
    title: `${rest.label ?? label} (${displayKeys(keys)})`,
    'aria-keyshortcuts': ariaKeys(keys),
  };
  return (
    <Button label={label} icon={icon} disabled={!enabled} onClick={() => perform(action)} {...shortcut} {...rest} />
  );
}
