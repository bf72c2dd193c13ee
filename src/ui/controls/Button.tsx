import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

export interface ButtonProps extends Omit<ComponentProps<'button'>, 'children'> {
  label: string;
  icon?: LucideIcon;
  iconOnly?: boolean;
}

/** A disabled one stays focusable, so that the keyboard does not lose its place when a press disables it. */
export function Button({ label, icon: Icon, iconOnly, className = '', disabled, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={`button ${className} ${iconOnly ? 'icon-only' : ''}`}
      aria-label={iconOnly ? label : undefined}
      title={iconOnly ? label : undefined}
      aria-disabled={disabled || undefined}
      {...rest}
      onClick={disabled ? undefined : rest.onClick}
    >
      {Icon && <Icon aria-hidden />}
      {!iconOnly && label}
    </button>
  );
}
