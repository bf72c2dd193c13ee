// A ReplicaSet, or a DaemonSet that surges, replaces a Pod at once when a kubelet rejects it. A real cluster then fills
// with thousands of failed Pods. The lab shows the first few, and then slows down so that it can settle.

import type { Pod } from '../types';

export const MOST_REJECTED_PODS = 5;

export const wasRejected = ({ status }: Pod): boolean =>
  status.phase === 'Failed' && status.message?.startsWith('Pod was rejected') === true;
