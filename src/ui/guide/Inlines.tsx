import type { ReactNode } from 'react';
import type { Inline } from '../../protocol/lesson';
import { useLessonLang } from './lesson-text';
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
      return <Tag>{views(inline.children)}</Tag>;
    }
    case 'link':
      return <Link href={inline.href}>{views(inline.children)}</Link>;
    case 'image':
      return <img className="lesson-image" src={inline.src} alt={inline.text} />;
  }
}

const views = (inlines: Inline[]): ReactNode =>
  inlines.map((inline, index) => <InlineView key={index} inline={inline} />);

export function Inlines({ inlines }: { inlines: Inline[] }): ReactNode {
  const lang = useLessonLang();
  return lang ? <span lang={lang}>{views(inlines)}</span> : views(inlines);
}
