import { monaco } from './monaco';

/** The one edit that turns a model into `text`, as small as it can be, so that the cursor and the scroll stay put. */
export function editTowards(model: monaco.editor.ITextModel, text: string): monaco.languages.TextEdit {
  const old = model.getValue();
  const shorter = Math.min(old.length, text.length);
  let start = 0;
  while (start < shorter && old[start] === text[start]) start++;
  let tail = 0;
  while (tail < shorter - start && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  // An edit must not split a surrogate pair.
  if (/[\ud800-\udbff]/.test(old[start - 1] ?? '')) start--;
  if (/[\udc00-\udfff]/.test(old[old.length - tail] ?? '')) tail--;
  const range = monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(old.length - tail));
  return { range, text: text.slice(start, text.length - tail) };
}

/** A model has one kind of line end, and no byte order mark. */
export function asHeldBy(model: monaco.editor.ITextModel, text: string): string {
  const ends = model.getEOL() === '\n' ? /\r\n?/g : /\r\n?|\n/g;
  return text.replace(/^\ufeff/, '').replaceAll(ends, model.getEOL());
}

/** Changes the text as one step that the learner can undo. */
export function replaceText(model: monaco.editor.ITextModel, text: string): void {
  const wanted = asHeldBy(model, text);
  if (model.getValue() === wanted) return;
  model.pushStackElement();
  model.pushEditOperations(null, [editTowards(model, wanted)], () => null);
  model.pushStackElement();
}
