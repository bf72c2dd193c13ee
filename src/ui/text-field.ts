/** As if typed, so that the field's own undo and its change handler both see it. */
export function insertText(field: HTMLTextAreaElement, text: string): void {
  field.focus({ preventScroll: true });
  document.execCommand('insertText', false, text);
}
