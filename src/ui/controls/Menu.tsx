import type { LucideIcon } from 'lucide-react';
import { type ReactNode, useId, useRef } from 'react';
import { Button } from './Button';

/** A button that opens a list of buttons below itself. Any of them closes it. */
export function Menu({
  label,
  icon,
  className = '',
  children,
}: {
  label: string;
  icon: LucideIcon;
  className?: string;
  children: ReactNode;
}): ReactNode {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);

  function place(): void {
    const { bottom, right } = button.current!.getBoundingClientRect();
    list.current!.style.inset = `${bottom + 4}px ${Math.max(4, innerWidth - right)}px auto auto`;
    list.current!.style.maxHeight = `${innerHeight - bottom - 8}px`;
  }

  return (
    <>
      <Button
        ref={button}
        className={`quiet ${className}`}
        label={label}
        icon={icon}
        iconOnly
        popoverTarget={id}
        onClick={place}
      />
      <div ref={list} id={id} className="menu" popover="auto" onClickCapture={() => list.current!.hidePopover()}>
        {children}
      </div>
    </>
  );
}
