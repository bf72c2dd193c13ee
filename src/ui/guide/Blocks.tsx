import { Info } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Block, Inline, Question } from '../../protocol/lesson';
import { CodeBlock, CommandBlock, OutputBlock } from './CodeBlocks';
import { Inlines } from './Inlines';
import { Snippet } from './Snippet';

interface Props {
  /** Only a step's body holds questions. */
  renderQuestion?: (question: Question) => ReactNode;
}

function Row({ cells, Cell }: { cells: Inline[][]; Cell: 'th' | 'td' }): ReactNode {
  return (
    <tr>
      {cells.map((cell, index) => (
        <Cell key={index}>
          <Inlines inlines={cell} />
        </Cell>
      ))}
    </tr>
  );
}

function BlockView({ block, renderQuestion }: Props & { block: Block }): ReactNode {
  switch (block.type) {
    case 'paragraph':
    case 'heading': {
      const Tag = block.type === 'heading' ? 'h3' : 'p';
      return (
        <Tag>
          <Inlines inlines={block.children} />
        </Tag>
      );
    }
    case 'list': {
      const Tag = block.ordered ? 'ol' : 'ul';
      return (
        <Tag start={block.start}>
          {block.items.map((item, index) => (
            <li key={index} className="flow">
              <Blocks blocks={item} renderQuestion={renderQuestion} />
            </li>
          ))}
        </Tag>
      );
    }
    case 'callout':
      return (
        <div className="callout" role="note">
          <Info aria-hidden />
          <div className="flow">
            <Blocks blocks={block.children} renderQuestion={renderQuestion} />
          </div>
        </div>
      );
    case 'table':
      return (
        <div className="prose-table" tabIndex={0}>
          <table>
            <thead>
              <Row cells={block.header} Cell="th" />
            </thead>
            <tbody>
              {block.rows.map((row, index) => (
                <Row key={index} cells={row} Cell="td" />
              ))}
            </tbody>
          </table>
        </div>
      );
    case 'command':
      return <CommandBlock text={block.text} label={block.label} />;
    case 'output':
      return <OutputBlock text={block.text} />;
    case 'code':
      return <CodeBlock text={block.text} language={block.language} />;
    case 'snippet':
      return <Snippet snippet={block} />;
    case 'question':
      return renderQuestion?.(block.question);
  }
}

export function Blocks({ blocks, renderQuestion }: Props & { blocks: Block[] }): ReactNode {
  return blocks.map((block, index) => <BlockView key={index} block={block} renderQuestion={renderQuestion} />);
}
