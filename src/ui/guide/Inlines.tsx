import type { ReactNode } from 'react';
import type { Inline } from '../../protocol/lesson';
import { Link } from './Link';

function InlineView({ inline }: { inline: Inline }): ReactNode {
  switch (inline.type) {
    case 'text':
      return inline.text;
    case 'code':
      return <code>{inline.text}</code>;
    case 'strong':
    case 'emphasis': {
      const Tag = inline.type === 'strong' ? 'strong' : 'em';
      return (
        <Tag>
          <Inlines inlines={inline.children} />
        </Tag>
      );
    }
    case 'link':
      return (
        <Link href={inline.href}>
          <Inlines inlines={inline.children} />
        </Link>
      );
  }
}

export function Inlines({ inlines }: { inlines: Inline[] }): ReactNode {
  return inlines.map((inline, index) => <InlineView key={index} inline={inline} />);
}
