export function download(name: string, content: BlobPart, type: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** Opens the browser's file picker. Nothing follows if it is cancelled. */
export function pickFiles(options: { accept?: string; multiple?: boolean }, take: (files: File[]) => void): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', ...options });
  input.addEventListener('change', () => take([...(input.files ?? [])]));
  input.click();
}
