export interface Edit {
  text: string;
  cursor: number;
}

export function lineStart({ text, cursor }: Edit): number {
  return text.slice(0, cursor).lastIndexOf('\n') + 1;
}

export function lineEnd({ text, cursor }: Edit): number {
  const newline = text.indexOf('\n', cursor);
  return newline < 0 ? text.length : newline;
}

export function replaceRange(text: string, from: number, to: number, insertion = ''): Edit {
  return { text: text.slice(0, from) + insertion + text.slice(to), cursor: from + insertion.length };
}

function commonPrefix(words: string[]): string {
  return words.reduce((prefix, word) => {
    let length = 0;
    while (length < prefix.length && prefix[length] === word[length]) length++;
    return prefix.slice(0, length);
  });
}

/** Fills in as much as the candidates share. A lone one ends the word, unless more must follow it. */
export function completed(edit: Edit, from: number, candidates: string[]): Edit {
  if (candidates.length === 0) return edit;
  const prefix = commonPrefix(candidates);
  if (candidates.length > 1 && prefix.length < edit.cursor - from) return edit;
  const endsWord = candidates.length === 1 && !/[/=: ]$/.test(prefix) && edit.text[edit.cursor] !== ' ';
  return replaceRange(edit.text, from, edit.cursor, endsWord ? `${prefix} ` : prefix);
}
