import { CLUSTER_NAME } from '../../cluster/constants';

export const commented = (text: string): string => text.replace(/^/gm, '# ');

/** A bash script that runs in its own folder, and only against the lab's kind cluster. */
export function script(about: string, lines: string[]): string {
  const context = `kind-${CLUSTER_NAME}`;
  return [
    '#!/usr/bin/env bash',
    commented(about),
    `[ "$(kubectl config current-context)" = ${context} ] || { echo "kubectl's context is not ${context}" >&2; exit 1; }`,
    'cd "$(dirname "$0")"',
    '',
    ...lines,
    '',
  ].join('\n');
}
