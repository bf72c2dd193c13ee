import './home.css';
import { ArrowRight, CloudDownload, FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LessonSummary } from '../../protocol/lesson';
import { PLAYGROUND } from '../catalogue';
import { Header } from '../shell/Header';
import { IS_FRAMED, linkTo } from '../url';
import { DrillCard } from './DrillCard';
import { ExamCard } from './ExamCard';
import { Illustration } from './Illustration';
import { LessonCard } from './LessonCard';

export function Home({ lessons }: { lessons: LessonSummary[] }): ReactNode {
  const playground = linkTo({ lesson: PLAYGROUND });
  return (
    <div className="home">
      <Header />
      <main>
        <div className="hero">
          <div>
            <h1>Learn Kubernetes DaemonSets by running them</h1>
            <p>
              Type real commands, edit real YAML, and watch a simulated cluster decide which nodes get a Pod, and why.
              It all runs in this tab, with nothing to install.
            </p>
            <div className="button-row">
              {lessons[0] && (
                <a className="button primary" href={linkTo({ lesson: lessons[0].id })}>
                  Start learning
                  <ArrowRight aria-hidden />
                </a>
              )}
            </div>
          </div>
          <Illustration />
        </div>
        <h2 className="eyebrow">Lessons</h2>
        <ul className="cards">
          {lessons.map((lesson, index) => (
            <LessonCard key={lesson.id} lesson={lesson} number={index + 1} />
          ))}
        </ul>
        <h2 className="eyebrow">On your own</h2>
        <ul className="cards">
          <DrillCard />
          <ExamCard />
          <li className="card">
            <span className="card-badge tone-violet">
              <FlaskConical aria-hidden />
            </span>
            <div className="card-text">
              <h3>
                <a href={playground}>Playground</a>
              </h3>
              <p>The same cluster, editor and terminal, with no steps to follow. Try an idea, or break something.</p>
            </div>
          </li>
          <li className="card">
            <span className="card-badge tone-blue">
              <CloudDownload aria-hidden />
            </span>
            <div className="card-text">
              <h3>
                <a href={linkTo({ lesson: PLAYGROUND, import: '1' })}>Your own cluster</a>
              </h3>
              <p>Paste what kubectl prints, and ask why an agent misses a node. Nothing leaves your browser.</p>
            </div>
          </li>
        </ul>
        {!IS_FRAMED && (
          <nav className="for-instructors" aria-label="For instructors">
            For instructors:
            <a href={linkTo({ page: 'assign' })}>Set an assignment</a>
            <a href={linkTo({ page: 'results' })}>Read the results</a>
          </nav>
        )}
      </main>
    </div>
  );
}
