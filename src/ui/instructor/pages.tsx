import type { ReactNode } from 'react';
import { own } from '../../base/json';
import { moveToNewRelease } from '../../offline/update';
import { fetchLesson } from '../catalogue';
import { useLab } from '../store';
import { OPTIONS } from '../url';

/** By the value of the option `page`. */
const PAGES: Record<string, () => Promise<ReactNode>> = {
  assign: () => import('./AssignPage').then(({ AssignPage }) => <AssignPage />),
  async 'run-sheet'() {
    const [{ RunSheet }, lesson] = await Promise.all([
      import('../run-sheet/RunSheet'),
      fetchLesson(OPTIONS.lesson ?? '', OPTIONS),
    ]);
    // The lesson's links and language are read from the store.
    useLab.setState({ lesson });
    return <RunSheet lesson={lesson} />;
  },
  results: () => import('./ResultsPage').then(({ ResultsPage }) => <ResultsPage />),
};

export async function loadInstructorsPage(name: string): Promise<ReactNode> {
  const load = own(PAGES, name);
  if (load) return load();
  await moveToNewRelease();
  throw new Error(`There is no page called “${name}” here. The link may be mistyped.`);
}
