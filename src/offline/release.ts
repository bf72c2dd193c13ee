/** The service worker's path in a site. */
export const WORKER_FILE = 'sw.js';

/** A page works offline only if it has a `<meta>` of this name. */
export const OFFLINE_META = 'daemonset-lab-offline';

/** One build of a site. It is written into the first line of the service worker, so each build changes that file. */
export interface Release {
  /** A hash of every file. */
  id: string;
  files: string[];
}

/** Such a file has a hash in its name, so its bytes never change. */
export const isImmutable = (path: string): boolean => path.startsWith('assets/');
