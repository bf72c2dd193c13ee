import { byText, equal, isObject, type Json } from '../../../base/json';
import { fromBytes, toBytes } from '../../text/bytes';
import { findMatches } from './regex';
import { compare, entriesOf, JqError, operate, setPath, shown, toText, typeOf } from './values';

type Builtin = (input: Json, ...args: Json[]) => Json;

function fail(value: Json, complaint: string): never {
  throw new JqError(`${shown(value)} ${complaint}`);
}

const text = (value: Json): string => (typeof value === 'string' ? value : fail(value, 'is not a string'));
const number = (value: Json): number => (typeof value === 'number' ? value : fail(value, 'number required'));
const list = (value: Json): Json[] => (Array.isArray(value) ? value : fail(value, 'is not an array'));
const keysOf = (value: Json): Json[] =>
  typeof value === 'object' && value ? entriesOf(value).map(([key]) => key) : fail(value, 'has no keys');
const cells = (row: Json, quote: (cell: string) => string): string[] =>
  list(row).map((cell) =>
    typeof cell === 'string'
      ? quote(cell)
      : cell === null
        ? ''
        : typeof cell === 'object'
          ? fail(cell, 'is not valid in a csv row')
          : toText(cell),
  );

function attempt(value: Json, complaint: string, convert: (text: string) => Json): Json {
  try {
    return convert(text(value));
  } catch {
    return fail(value, complaint);
  }
}

function contains(a: Json, b: Json): boolean {
  if (typeof a === 'string' && typeof b === 'string') return a.includes(b);
  if (Array.isArray(a) && Array.isArray(b)) return b.every((part) => a.some((item) => contains(item, part)));
  if (!isObject(a) || !isObject(b)) return equal(a, b);
  return Object.entries(b).every(([key, part]) => Object.hasOwn(a, key) && contains(a[key]!, part));
}

function matches(input: Json, pattern: Json, flags: Json): Json {
  if (typeof input !== 'string') fail(input, 'cannot be matched, as it is not a string');
  return findMatches(input, text(pattern), text(flags ?? '')) ?? fail(pattern, 'is not a valid regex');
}

function positions(input: Json, sought: Json): Json {
  if (input === null) return null;
  const whole = typeof input === 'string' ? input.split('') : list(input);
  const part = typeof input === 'string' ? text(sought).split('') : Array.isArray(sought) ? sought : [sought];
  return [...whole.keys()].filter((at) => part.every((item, i) => equal(item, whole[at + i])));
}

function groups(items: Json, keys: Json): Json {
  const pairs = list(items).map((item, i) => ({ item, key: list(keys)[i]! }));
  const result: Json[][] = [];
  for (const [i, { item, key }] of pairs.sort((a, b) => compare(a.key, b.key)).entries())
    if (i > 0 && equal(key, pairs[i - 1]!.key)) result.at(-1)!.push(item);
    else result.push([item]);
  return result;
}

/** By name and number of arguments. Each gives one value. */
export const BUILTINS: Record<string, Builtin> = {
  'type/0': typeOf,
  'length/0': (value) =>
    typeof value === 'string'
      ? Array.from(value).length
      : typeof value === 'object' && value
        ? keysOf(value).length
        : Math.abs(number(value ?? 0)),
  'keys_unsorted/0': keysOf,
  'keys/0': (value) => (isObject(value) ? Object.keys(value).sort(byText) : keysOf(value)),
  'has/1': (value, key) => value !== null && keysOf(value).includes(key),
  'contains/1': (a, b) =>
    typeOf(a) === typeOf(b) ? contains(a, b) : fail(a, `and ${shown(b)} cannot have their containment checked`),
  'setpath/2': (value, path, replacement) => setPath(value, list(path), replacement)!,
  'delpaths/1': (value, paths) =>
    list(paths)
      .toSorted(compare)
      .reduceRight((rest, path) => setPath(rest, list(path), undefined) ?? null, value),
  'indices/1': positions,
  '_groups/1': groups,
  '_matches/2': matches,
  'error/0': (value) => {
    throw new JqError(value);
  },
  'tostring/0': toText,
  'tojson/0': (value) => JSON.stringify(value),
  'fromjson/0': (value) => attempt(value, 'is not valid JSON', (json) => JSON.parse(json) as Json),
  'tonumber/0': (value) =>
    /^\s*-?[\d.]+(e[-+]?\d+)?\s*$/i.test(toText(value)) ? Number(value) : fail(value, 'cannot be parsed as a number'),
  'floor/0': (value) => Math.floor(number(value)),
  'ceil/0': (value) => Math.ceil(number(value)),
  'round/0': (value) => Math.round(number(value)),
  'reverse/0': (value) => list(value ?? []).toReversed(),
  'ascii_downcase/0': (value) => text(value).replace(/[A-Z]+/g, (letters) => letters.toLowerCase()),
  'ascii_upcase/0': (value) => text(value).replace(/[a-z]+/g, (letters) => letters.toUpperCase()),
  'startswith/1': (value, start) => text(value).startsWith(text(start)),
  'endswith/1': (value, end) => text(value).endsWith(text(end)),
  'split/1': (value, separator) => operate('/', text(value), text(separator)),
  'fromdate/0': (value) => Date.parse(text(value)) / 1000,
  'todate/0': (value) => (new Date(number(value) * 1000).toJSON() as string | null)?.replace(/\.\d+/, '') ?? null,
  '@text/0': toText,
  '@json/0': (value) => JSON.stringify(value),
  '@csv/0': (row) => cells(row, (cell) => `"${cell.replaceAll('"', '""')}"`).join(','),
  '@tsv/0': (row) =>
    cells(row, (cell) => cell.replace(/[\t\n\r\\]/g, (c) => JSON.stringify(c).slice(1, -1))).join('\t'),
  '@sh/0': (value) => cells([value].flat(), (cell) => `'${cell.replaceAll("'", "'\\''")}'`).join(' '),
  '@base64/0': (value) => btoa(toBytes(toText(value))),
  '@base64d/0': (value) => attempt(value, 'is not valid base64 data', (encoded) => fromBytes(atob(encoded))),
};

/** The builtins that jq's own language can express. */
export const PRELUDE = String.raw`
def error(message): message | error;
def not: if . then false else true end;
def select(test): if test then . else empty end;
def map(f): [.[] | f];
def map_values(f): .[] |= f;
def del(f): delpaths([path(f)]);
def getpath($path): if $path == [] then . else .[$path[0]] | getpath($path[1:]) end;
def recurse(f): ., (f | recurse(f));
def recurse: recurse(.[]?);
def walk(f): if type == "array" then map(walk(f)) elif type == "object" then map_values(walk(f)) else . end | f;
def values: select(. != null);
def objects: select(type == "object");
def arrays: select(type == "array");
def strings: select(type == "string");
def numbers: select(type == "number");
def scalars: select(type != "object" and type != "array");
def paths: path(..) | select(. != []);
def paths(test): path(.. | select(test)) | select(. != []);
def leaf_paths: paths(scalars);
def range(count): range(0; count);
def first(f): limit(1; f);
def last(f): [f][-1];
def first: .[0];
def last: .[-1];
def add: reduce .[] as $item (null; . + $item);
def any(items; test): [first(items | select(test))] != [];
def all(items; test): any(items; test | not) | not;
def any(test): any(.[]; test);
def all(test): all(.[]; test);
def any: any(.);
def all: all(.);
def IN(options): . as $value | any(options; . == $value);
def in(container): . as $key | container | has($key);
def inside(container): . as $part | container | contains($part);
def index($part): indices($part)[0];
def flatten: [.[] | if type == "array" then flatten[] else . end];
def group_by(f): _groups(map([f]));
def sort_by(f): [group_by(f)[][]];
def unique_by(f): group_by(f) | map(first);
def min_by(f): sort_by(f) | first;
def max_by(f): sort_by(f) | last;
def sort: sort_by(.);
def unique: unique_by(.);
def min: min_by(.);
def max: max_by(.);
def to_entries: [keys_unsorted[] as $key | {$key, value: .[$key]}];
def from_entries: map({(.key // .name | tostring): .value}) | add // {};
def with_entries(f): to_entries | map(f) | from_entries;
def join($glue): [.[] | $glue, if type == "number" or type == "boolean" then tostring else . end][1:] | add // "";
def ltrimstr($start): if type == "string" and startswith($start) then .[($start | length):] else . end;
def rtrimstr($tail): if type == "string" and endswith($tail) then .[:length - ($tail | length)] else . end;
def test(pattern; flags): _matches(pattern; flags) != [];
def test(pattern): test(pattern; null);
def _captured: [.captures[] | {name, value: .string}] | from_entries;
def capture(pattern): _matches(pattern; null)[] | _captured;
def sub(pattern; text; flags):
  reduce (_matches(pattern; flags) | reverse[]) as $m (.; .[:$m.offset] + ($m | _captured | text) + .[$m.offset + $m.length:]);
def sub(pattern; text): sub(pattern; text; null);
def gsub(pattern; text): sub(pattern; text; "g");
def fromdateiso8601: fromdate;
def todateiso8601: todate;
.`;
