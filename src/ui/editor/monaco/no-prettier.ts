// Stands in for Prettier in the YAML worker. Formatting is off, and Prettier would nearly double the worker's size.
export function format(text: string): Promise<string> {
  return Promise.resolve(text);
}
