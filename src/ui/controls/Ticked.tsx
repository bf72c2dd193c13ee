import type { ReactNode } from 'react';

/** Plain text in which `backticks` mark code. */
export function Ticked({ text }: { text: string }): ReactNode {
  return text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));
}
