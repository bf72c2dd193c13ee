/** What the names of all nodes have in common, which a picture or a sentence can leave out. */
export interface Naming {
  namePrefix: string;
  /** The names differ before their first dot, as in `ip-10-0-12-34.eu-west-1.compute.internal`. */
  dropsDomain?: boolean;
}

export function shortNodeName({ namePrefix, dropsDomain }: Naming, name: string): string {
  const rest = name.startsWith(namePrefix) ? name.slice(namePrefix.length) : name;
  return dropsDomain ? rest.replace(/\..*/, '') : rest;
}
