import { own } from '../../base/json';
import type { Resource } from '../../cluster/api/types';
import type { KubeObject } from '../../cluster/types';
import type { Invocation } from '../command';
import { qualifiedKind } from '../resource-names';
import { ColumnWriter, escapeTerminal } from './columns';
import { columnsOf, FALLBACK_COLUMNS } from './tables';
import { formatLabels, type Column } from './tables/column';

export interface TableOptions {
  withKind: boolean;
  withNamespace: boolean;
}

/** The table of one kind. Its headers come once, with the first rows. */
export class TablePrinter {
  private readonly columns: Column[];
  private readonly writer = new ColumnWriter();
  private needsHeaders: boolean;

  constructor(
    private readonly call: Invocation,
    resource: Resource,
    { withKind, withNamespace }: TableOptions,
  ) {
    const { flags } = call;
    const served = flags.string('server-print') === 'false' ? FALLBACK_COLUMNS : columnsOf(resource);
    const shown = served.filter((column) => !column.wide || flags.string('output') === 'wide');
    const withPrefix = (column: Column): Column =>
      withKind && column.header === 'NAME'
        ? { ...column, cell: (object, now) => `${qualifiedKind(object)}/${column.cell(object, now)}` }
        : column;
    const labelColumn = (key: string): Column => ({
      header: key.split('/').at(-1)!.toUpperCase(),
      cell: ({ metadata }) => own(metadata.labels, key) ?? '',
    });
    this.columns = [...shown.map(withPrefix), ...flags.list('label-columns').map(labelColumn)];
    if (withNamespace) this.columns.unshift({ header: 'NAMESPACE', cell: ({ metadata }) => metadata.namespace ?? '' });
    if (flags.bool('show-labels'))
      this.columns.push({ header: 'LABELS', cell: (o) => formatLabels(o.metadata.labels) });
    this.needsHeaders = !flags.bool('no-headers');
  }

  /** With a watch event's type, that is the first column. */
  format(objects: readonly KubeObject[], eventType?: string): string {
    if (objects.length === 0) return '';
    const now = this.call.proc.now();
    const rows = objects.map((object) => [
      ...(eventType ? [eventType.padEnd('MODIFIED'.length)] : []),
      ...this.columns.map(({ cell }) => escapeTerminal(String(cell(object, now)).replace(/[\f\n\r][^]*/, '...'))),
    ]);
    if (this.needsHeaders) rows.unshift([...(eventType ? ['EVENT'] : []), ...this.columns.map(({ header }) => header)]);
    this.needsHeaders = false;
    return this.writer.format(rows);
  }
}
