import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../controls/Button';

export function ReloadButton(): ReactNode {
  return <Button label="Reload" icon={RefreshCw} onClick={() => location.reload()} />;
}
