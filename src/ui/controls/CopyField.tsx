import type { ReactNode } from 'react';
import { CopyButton } from './CopyButton';

interface Props {
  label: string;
  /** Absent while there is nothing to copy. */
  text: string | undefined;
  placeholder?: string;
  /** Further buttons. */
  children?: ReactNode;
}

export function CopyField({ label, text, placeholder, children }: Props): ReactNode {
  return (
    <div className="field-row">
      <label className="field">
        {label}
        <textarea
          aria-label={label}
          readOnly
          rows={3}
          value={text ?? ''}
          placeholder={placeholder}
          onFocus={(event) => event.target.select()}
        />
      </label>
      <CopyButton text={text} className="primary" />
      {children}
    </div>
  );
}
