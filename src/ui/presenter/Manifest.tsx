import type { CSSProperties, ReactNode } from 'react';
import { plural } from '../../base/plural';
import type { SnippetBlock } from '../../protocol/steps';
import { YamlKeys } from '../guide/CodeBlocks';
import { Fitted } from './Fitted';
import { foldManifest } from './fold';

const MOST_LINES = 26;

export function Manifest({ name, text, focus }: { name: string; text: string; focus?: string }): ReactNode {
  return (
    <Fitted label="Manifest" className="stage-manifest">
      <h3>{name}</h3>
      <pre>
        {foldManifest(text, MOST_LINES, focus).map(({ number, text: line, folded, focused }) => {
          const Line = focused ? 'mark' : 'span';
          return (
            <Line key={number} style={{ '--indent': line.search(/\S|$/) } as CSSProperties}>
              <YamlKeys text={line} />
              {folded > 0 && <i>{` … ${plural(folded, 'line')}`}</i>}
              {'\n'}
            </Line>
          );
        })}
      </pre>
    </Fitted>
  );
}

/** A snippet as the lines that it adds to a manifest, and the fields that its `null` takes away. */
export function Change({ snippet: { text, path } }: { snippet: SnippetBlock }): ReactNode {
  return (
    <figure className="stage-change">
      <figcaption>The change{path && <> under {path}</>}</figcaption>
      <pre>
        {text
          .split('\n')
          .map((line, index) =>
            line.endsWith(': null') ? (
              <del key={index}>{`- ${line.slice(0, -' null'.length)} …\n`}</del>
            ) : (
              <ins key={index}>{`+ ${line}\n`}</ins>
            ),
          )}
      </pre>
    </figure>
  );
}
