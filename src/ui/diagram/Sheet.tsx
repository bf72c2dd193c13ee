import { X } from 'lucide-react';
import { use, useEffect, useRef, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { Button } from '../controls/Button';
import { SheetSlot } from './sheet-slot';

interface Props {
  label: string;
  heading: ReactNode;
  tools?: ReactNode;
  children: ReactNode;
  onClose(): void;
}

/** Details beside the picture, or under it when the pane is narrow. It takes the focus, and Escape closes it. */
export function Sheet({ label, heading, tools, children, onClose }: Props): ReactNode {
  const sheet = useRef<HTMLDivElement>(null);
  useEffect(() => sheet.current?.focus(), []);
  const slot = use(SheetSlot);
  const content = (
    <div
      ref={sheet}
      className="diagram-sheet"
      role="dialog"
      aria-label={label}
      tabIndex={-1}
      onKeyDown={(event) => event.key === 'Escape' && onClose()}
    >
      <div className="diagram-sheet-bar">
        <h3>{heading}</h3>
        {tools}
        <Button className="quiet small" iconOnly icon={X} label="Close details" onClick={onClose} />
      </div>
      <div className="diagram-sheet-body" tabIndex={0}>
        {children}
      </div>
    </div>
  );
  return slot ? createPortal(content, slot) : content;
}
