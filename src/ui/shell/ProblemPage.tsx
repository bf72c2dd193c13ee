import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { linkTo, MAY_ROAM } from '../url';
import { Header } from './Header';
import { ReloadButton } from './ReloadButton';

export function ProblemPage({ title, detail }: { title: string; detail: string }): ReactNode {
  return (
    <div className="app">
      <Header />
      <main className="problem">
        <SearchX aria-hidden />
        <h1>{title}</h1>
        <p>{detail}</p>
        <div className="button-row">
          {MAY_ROAM && (
            <a className="button primary" href={linkTo({})}>
              See all lessons
            </a>
          )}
          <ReloadButton />
        </div>
      </main>
    </div>
  );
}
