import './page.css';
import { type ReactNode, useEffect } from 'react';
import { setPageTitle } from '../site';
import { Header } from './Header';
import { Notices } from './Notices';

interface Props {
  title: string;
  /** A sentence or two below the title. */
  lead: ReactNode;
  wide?: boolean;
  children: ReactNode;
}

/** A page that has no cluster. */
export function Page({ title, lead, wide, children }: Props): ReactNode {
  useEffect(() => setPageTitle(title), [title]);
  return (
    <>
      <Header />
      <main className={`page ${wide ? 'wide' : ''}`}>
        <Notices />
        <h1>{title}</h1>
        <p className="page-lead">{lead}</p>
        {children}
      </main>
    </>
  );
}
