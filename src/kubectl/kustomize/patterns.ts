import { RE2JS } from 're2js';
import { BuildError } from './errors';

/** Names in targets and images are Go's regular expressions. An empty one matches anything. */
export function wholeMatcher(pattern = ''): (text: string) => boolean {
  if (pattern === '') return () => true;
  try {
    const compiled = RE2JS.compile(`^(?:${pattern})$`);
    return (text) => compiled.matches(text);
  } catch (error) {
    throw new BuildError((error as Error).message);
  }
}
