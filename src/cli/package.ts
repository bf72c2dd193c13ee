import { fileURLToPath } from 'node:url';

/** A path in the installed package. The command runs from its bundle, in `lib/`. */
export const inPackage = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));
