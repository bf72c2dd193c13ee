import type { ReactNode } from 'react';
import type { Task } from '../../protocol/lesson';
import { Blocks } from './Blocks';
import { Snippet } from './Snippet';

/** The change to the manifest comes first, where the task has one. */
export function Solution({ task: { solution, fileSolution } }: { task: Task }): ReactNode {
  if (!fileSolution) return <Blocks blocks={solution} />;
  return (
    <>
      {fileSolution.map((block, index) =>
        block.type === 'snippet' ? (
          <Snippet key={index} snippet={block} asChange />
        ) : (
          <Blocks key={index} blocks={[block]} />
        ),
      )}
      {solution.length > 0 && (
        <details className="other-way flow">
          <summary>Another way, with commands only</summary>
          <Blocks blocks={solution} />
        </details>
      )}
    </>
  );
}
