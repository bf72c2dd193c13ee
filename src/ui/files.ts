// Files that come from the user's own machine.

import { useEffect, useEffectEvent, useState } from 'react';

/** Unlike `file.text()`, it follows a byte order mark, so it reads the UTF-16 that Windows PowerShell writes. */
export function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener('load', () => resolve(reader.result as string));
    reader.addEventListener('error', () =>
      reject(new Error(`${file.name} could not be read. If it is a folder, choose the files in it.`)),
    );
    reader.readAsText(file);
  });
}

/** Takes files that are dropped anywhere on the page, and gives whether some are being held over it. */
export function useDroppedFiles(take: (files: File[]) => void): boolean {
  const [dropping, setDropping] = useState(false);
  const onDrop = useEffectEvent(take);
  useEffect(() => {
    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      setDropping(event.type === 'dragover');
      if (event.type === 'drop') onDrop([...event.dataTransfer.files]);
    }
    const stop = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, onDrag, { capture: true, signal: stop.signal });
    return () => stop.abort();
  }, []);
  return dropping;
}
