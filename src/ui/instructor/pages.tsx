import type { ReactNode } from 'react';
import { own } from '../../base/json';
import { moveToNewRelease } from '../../offline/update';

/** By the value of the option `page`. */
const PAGES: Record<string, () => Promise<ReactNode>> = {
  assign: () => import('./AssignPage').then(({ AssignPage }) => <AssignPage />),
  results: () => import('./ResultsPage').then(({ ResultsPage }) => <ResultsPage />),
};

export async function loadInstructorsPage(name: string): Promise<ReactNode> {
  const load = own(PAGES, name);
  if (load) return load();
  await moveToNewRelease();
  throw new Error(`There is no page called “${name}” here. The link may be mistyped.`);
}
