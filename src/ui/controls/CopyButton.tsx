import { Check, Copy } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { notify } from '../notices';
import { Button } from './Button';

const CONFIRMATION_MS = 1500;

/** A frame that is denied the Clipboard API may still answer a copy command. */
function copyByCommand(text: string): boolean {
  function fill(event: ClipboardEvent): void {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  }
  document.addEventListener('copy', fill);
  const copied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  return copied;
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}

interface Props {
  text?: string;
  /** Such as `Markdown`. The button then shows this word, and is named "Copy as" it. */
  format?: string;
  className?: string;
}

/** It is disabled while there is no `text`. */
export function CopyButton({ text, format, className = 'quiet small' }: Props): ReactNode {
  const [lastCopied, setLastCopied] = useState<string>();
  const copied = lastCopied !== undefined && lastCopied === text;
  useEffect(() => {
    if (lastCopied === undefined) return;
    const timer = setTimeout(() => setLastCopied(undefined), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [lastCopied]);

  async function onClick(): Promise<void> {
    if (text === undefined) return;
    if (await copy(text)) setLastCopied(text);
    else notify({ message: 'The browser did not allow copying. Select the text and copy it with the keyboard.' });
  }

  const name = format && !copied ? `Copy as ${format}` : undefined;
  return (
    <Button
      className={className}
      label={copied ? 'Copied' : (format ?? 'Copy')}
      aria-label={name}
      title={name}
      icon={copied ? Check : Copy}
      disabled={text === undefined}
      onClick={() => void onClick()}
    />
  );
}
