import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../controls/Button';
import { notify } from '../notices';
import { useWarnings } from '../saving/warnings';

/** They stay after their notices are dismissed, and bring them back. */
export function WarningSigns(): ReactNode {
  return Object.entries(useWarnings()).map(
    ([sign, notice]) =>
      notice && (
        <Button
          key={sign}
          className="small tinted tone-amber"
          label={sign}
          icon={TriangleAlert}
          title={notice.title}
          onClick={() => notify(notice)}
        />
      ),
  );
}
