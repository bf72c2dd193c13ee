import type { FunctionDefinition } from '../sh/syntax/ast';
import { parse } from '../sh/syntax/parse';

const BACKGROUND_THEN_SEMICOLON = /&;(?= (?:\}|then|do))/g;
/** A here-document's operator, its delimiter, its text, and what follows the delimiter on its last line. */
const HERE_DOCUMENT = /(<<-?'?([\w.-]+)'?)\n((?:.*\n)*?)\2([ ;].*)?$/gm;

/**
 * Earlier releases saved a function as just-bash printed it, which is not always valid shell: `{ sleep 1 &; }`, or the
 * rest of a command after its here-document's closing delimiter.
 */
function repair(source: string): string {
  return source.replace(HERE_DOCUMENT, '$1$4\n$3$2').replace(BACKGROUND_THEN_SEMICOLON, '&');
}

function definitionIn(source: string): FunctionDefinition | undefined {
  const { statements, openHereDocument } = parse(source);
  const command = statements[0]?.pipelines[0]?.commands[0];
  return command?.type === 'FunctionDef' && openHereDocument === undefined ? command : undefined;
}

export function readSavedFunction(source: string): FunctionDefinition | undefined {
  return definitionIn(source) ?? definitionIn(repair(source));
}
