// The code blocks that take options, as in ```sh label="Add a node".

import { z } from 'zod';
import type { Block } from '../../protocol/lesson';
import { after, refuse, type Place } from './mistakes';
import { parseYaml } from './source';

/** An option that stands alone, such as `now`, has the empty value. */
type Options = Map<string, string>;

export function readFenceLine(line: string): { language: string; options: Options } {
  const words = [...line.matchAll(/([^\s=]+)(?:=(?:"([^"]*)"|(\S*)))?/g)];
  const [[language] = [''], ...options] = words.map(([, name, quoted, plain]): [string, string] => [
    name!.toLowerCase(),
    quoted ?? plain ?? '',
  ]);
  return { language, options: new Map(options) };
}

function allowOnly(names: string[], options: Options, kind: string, place: Place): void {
  const unknown = [...options.keys()].find((name) => !names.includes(name));
  if (unknown) refuse(place, `${kind} takes only the options "${names.join('" and "')}", not "${unknown}"`);
}

export function commandBlock(text: string, options: Options, place: Place): Block {
  // Format 1 has always ignored whatever follows `now`.
  if (!options.has('now')) allowOnly(['now', 'label'], options, 'a command block', place);
  if (!text.trim()) refuse(place, 'this command block is empty');
  const label = options.get('label');
  if (label === '') refuse(place, 'give the button its words, as in label="Add a node"');
  return { type: 'command', text, ...(options.has('now') && { now: true }), ...(label && { label }) };
}

export function snippetBlock(text: string, options: Options, focusFile: string | undefined, place: Place): Block {
  allowOnly(['at', 'file'], options, 'a snippet', place);
  const file = options.get('file') || focusFile;
  if (!file) refuse(place, "say which file this snippet is for, with file=NAME or the step's `focus`");
  parseYaml(text, after(place, '\n'), z.record(z.string(), z.unknown(), 'a snippet holds fields, as in `name: value`'));
  return { type: 'snippet', text, file, path: options.get('at')! };
}
