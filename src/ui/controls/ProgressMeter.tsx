import type { ReactNode } from 'react';

export function ProgressMeter({ passed, total }: { passed: number; total: number }): ReactNode {
  if (total === 0) return null;
  return (
    <span className="meter">
      <progress aria-label="Steps passed" value={passed} max={total} />
      <span>
        {passed} of {total} passed
      </span>
    </span>
  );
}
