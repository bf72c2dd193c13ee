import { apiVersionOf, RESOURCES } from '../../cluster/api/resources';
import type { Event } from '../../cluster/types';
import type { Command, Invocation } from '../command';
import { eventAge } from '../describe/events';
import { KubectlError } from '../errors';
import { ColumnWriter, escapeTerminal } from '../printers/columns';
import { createPrinter, PRINT_FLAGS } from '../printers/print';
import { mappedResource, storedResource } from '../resource-names';
import { runQuery } from '../targets';
import { followQuery } from '../watch';

export const events: Command = {
  path: 'events',
  flags: [...PRINT_FLAGS, 'all-namespaces', 'for', 'types', 'watch', 'no-headers', 'chunk-size'],
  async run(call) {
    const { flags, proc } = call;
    const namespace = flags.bool('all-namespaces') ? undefined : call.namespace;
    const query = { resource: storedResource('events'), namespace, fieldSelector: selectorFor(flags.string('for')) };
    const printer = flags.string('output') ? createPrinter(call) : undefined;
    const types = flags.list('types').map((type) => type.toLowerCase());
    if (types.some((type) => type !== 'normal' && type !== 'warning'))
      throw new KubectlError('valid --types are Normal or Warning');

    const wanted = ({ type = '' }: Event): boolean => types.length === 0 || types.includes(type.toLowerCase());
    const printRows = rowPrinter(call);
    const existing = (runQuery(call, query) as Event[]).filter(wanted);
    if (flags.bool('watch')) {
      const print = (event: Event): void => (printer ? printer(event) : printRows([event]));
      existing.forEach(print);
      return followQuery(call, query, ({ type, object }) => {
        if (type !== 'DELETED' && wanted(object as Event)) print(object as Event);
      });
    }

    if (existing.length === 0)
      return proc.stderr.write(namespace ? `No events found in ${namespace} namespace.\n` : 'No events found.\n');
    const items = existing.sort((a, b) => lastSeen(a) - lastSeen(b));
    if (!printer) printRows(items);
    // kubectl's name printer refuses a typed list, and the command drops that error.
    else if (flags.string('output') !== 'name') printer({ apiVersion: 'v1', kind: 'EventList', items, metadata: {} });
  },
};

function lastSeen({ series, lastTimestamp, eventTime }: Event): number {
  return Date.parse(series?.lastObservedTime ?? lastTimestamp ?? eventTime ?? '') || 0;
}

function selectorFor(target: string): string {
  if (target === '') return '';
  const [type = '', name, ...rest] = target.split('/');
  if (name === undefined) throw new KubectlError('--for must be in resource/name form');
  if (rest.length > 0) throw new KubectlError('arguments in resource/name form may not have more than one slash');
  const resource = mappedResource(type.toLowerCase(), RESOURCES);
  if (name === '') return '';
  const fields = { kind: resource.kind, apiVersion: apiVersionOf(resource), name: name.replace(/[\\,=]/g, '\\$&') };
  return Object.entries(fields)
    .map(([field, value]) => `involvedObject.${field}=${value}`)
    .join(',');
}

function rowPrinter({ flags, proc }: Invocation): (events: Event[]) => void {
  const writer = new ColumnWriter();
  let needsHeaders = !flags.bool('no-headers');
  return (items) => {
    const rows = items.map((event) => {
      const { metadata, type = '', reason = '', involvedObject, message = '' } = event;
      const object = `${involvedObject.kind}/${involvedObject.name}`;
      return [metadata.namespace ?? '', eventAge(event, proc.now()), type, reason, object, message.trim()].map(
        escapeTerminal,
      );
    });
    if (needsHeaders) rows.unshift(['NAMESPACE', 'LAST SEEN', 'TYPE', 'REASON', 'OBJECT', 'MESSAGE']);
    needsHeaders = false;
    proc.stdout.write(writer.format(rows.map((cells) => cells.slice(flags.bool('all-namespaces') ? 0 : 1))));
  };
}
