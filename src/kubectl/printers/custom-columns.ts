import { formatValue } from '../../cluster/go-format';
import type { Invocation } from '../command';
import { KubectlError } from '../errors';
import { readFile } from '../files';
import { ColumnWriter, escapeTerminal } from './columns';
import { JsonPath, relaxedJsonPath } from './jsonpath';
import { itemsOf, splitFormat, type Printer } from './print';

export const COLUMN_FORMATS = ['custom-columns', 'custom-columns-file'];

type Column = [header: string, path: string];

function columnsInSpec(spec: string): Column[] {
  return spec.split(',').map((part) => {
    const colon = part.indexOf(':');
    if (colon < 0)
      throw new KubectlError(`unexpected custom-columns spec: ${part}, expected <header>:<json-path-expr>`);
    return [part.slice(0, colon), part.slice(colon + 1)];
  });
}

function columnsInFile(text: string): Column[] {
  const [headers, paths] = (text.match(/.*\n|.+/g) ?? []).map((line) => line.match(/\S+/g) ?? []);
  if (!headers || !paths)
    throw new KubectlError(
      `invalid template, missing ${headers ? 'spec' : 'header'} line. Expected format is one line of space separated headers, one line of space separated column specs.`,
    );
  if (headers.length !== paths.length)
    throw new KubectlError(
      `number of headers (${headers.length}) and field specifications (${paths.length}) don't match`,
    );
  return headers.map((header, i) => [header, paths[i]!]);
}

export function customColumnsPrinter(call: Invocation): Printer {
  const { fs, cwd, stdout } = call.proc;
  const { name, argument } = splitFormat(call);
  if (argument === '') throw new KubectlError('custom-columns format specified but no custom columns given');
  const inFile = name.endsWith('file');
  const columns = inFile
    ? columnsInFile(readFile(fs, cwd, argument, `error reading template ${argument}, `))
    : columnsInSpec(argument);
  const expressions = columns.map(([, path]) => relaxedJsonPath(path));
  const writer = new ColumnWriter();
  let needsHeaders = inFile || !call.flags.bool('no-headers');

  return (object) => {
    const rows = needsHeaders ? [columns.map(([header]) => header)] : [];
    needsHeaders = false;
    try {
      const paths = expressions.map((expression) => new JsonPath(expression));
      for (const item of itemsOf(object) ?? [object]) rows.push(paths.map((path) => cell(path.find(item).flat())));
    } finally {
      // The rows before a failure are still printed.
      stdout.write(writer.format(rows));
    }
  };
}

function cell(values: unknown[]): string {
  return values.length > 0 ? escapeTerminal(values.map(formatValue).join(',')) : '<none>';
}
