import type { ReactNode } from 'react';
import { Page } from '../shell/Page';
import { Builder } from './Builder';

export function AssignPage(): ReactNode {
  return (
    <Page title="Set an assignment" lead="Choose the work, and give your class the link. Nobody needs an account.">
      <div className="page-panel">
        <Builder />
      </div>
    </Page>
  );
}
