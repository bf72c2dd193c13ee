import type { z } from 'zod/mini';

export type Rows<V> = [key: string, row: V][];

/** The kinds of history that a link leaves out when it is too long. */
export type History = 'timeline' | 'events' | 'logs';

/** What an owner may look at to decide which of its rows go in a link. */
export interface LinkSource {
  /** A table of the world that is being shared. */
  rowsOf<V>(table: TableDefinition<V>): Rows<V>;
  /** A table of the fresh cluster that links are differences from. Its rows take no room in a link. */
  baseRowsOf<V>(table: TableDefinition<V>): Rows<V>;
}

/** Everything that is known of one table of the world. The module that writes the table defines it. */
export interface TableDefinition<V = unknown> {
  /** Saves and links hold this name, so it never changes. */
  readonly name: string;
  /** Gives the rows their type, and checks those of a save or a link. A field that is added later must be optional. */
  readonly row: z.ZodMiniType<V>;
  /** For a table whose keys follow from its rows. */
  keyOf?(row: V): string;
  /** For a table that holds what the learner typed in the terminal: what is left of it in a link or file for others. */
  forOthers?(rows: Rows<V>): Rows<V>;
  /** For a table that is not safe to take from a stranger: the rows that are. It is applied at both ends of a link. */
  shareable?(rows: Rows<V>, source: LinkSource): Rows<V>;
  /** For a table that holds history: the rows that remain when a link has room for only `keep` entries of that kind. */
  readonly abridge?: { readonly [H in History]?: Abridger<V>['rows'] };
}

/** A method, so that the definition of any table can stand for a `TableDefinition<unknown>`. */
interface Abridger<V> {
  rows(rows: Rows<V>, source: LinkSource, keep: number): Rows<V>;
}

const definitions = new Map<string, TableDefinition>();

/** Call it at the top level of a module. From then on, saves and links may hold the table, and are checked for it. */
export function defineTable<V>(definition: TableDefinition<V>): TableDefinition<V> {
  if (definitions.has(definition.name)) throw new Error(`The table "${definition.name}" is defined twice.`);
  definitions.set(definition.name, definition);
  return definition;
}

export function definitionOf(name: string): TableDefinition {
  const definition = definitions.get(name);
  if (!definition) throw new Error(`the lab has no table "${name}"`);
  return definition;
}
