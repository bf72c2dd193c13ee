import { X } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef } from 'react';
import { Button } from '../controls/Button';
import { openDialog } from './state';

export function Dialog({ title, wide, children }: { title: string; wide?: boolean; children: ReactNode }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('[data-first-focus]')?.focus();
    // Removing a dialog, unlike closing it, does not give the focus back.
    return () => {
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      className={`dialog ${wide ? 'wide' : ''}`}
      aria-labelledby={titleId}
      onClose={() => openDialog(null)}
    >
      <div className="dialog-head">
        <h2 id={titleId}>{title}</h2>
        <Button className="quiet" label="Close" icon={X} iconOnly onClick={() => openDialog(null)} />
      </div>
      {children}
    </dialog>
  );
}
