import type { ReactNode } from 'react';

export function ImportedWarning({ children }: { children?: ReactNode }): ReactNode {
  return (
    <div className="dialog-warning tone-amber" role="alert">
      <p>
        <strong>This cluster was imported.</strong> Whoever gets a link or file of it can read its names, addresses,
        labels, images and commands, and your files.
      </p>
      {children}
    </div>
  );
}
