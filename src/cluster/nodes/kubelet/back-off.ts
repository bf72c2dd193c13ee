import { TIMING } from '../../timing';
import type { BackOff } from '../runtime/pod-runs';

/** For restarts and image pulls. The delay doubles up to five minutes, and starts over after ten minutes without a failure. */
export function nextBackOff(last: BackOff | undefined, image: string, now: number, failedAt = now): BackOff {
  const continues = last?.image === image && failedAt - last.updatedAt <= 2 * TIMING.containerBackoffLimit;
  const delay = continues ? Math.min(last.delay * 2, TIMING.containerBackoffLimit) : TIMING.containerBackoff;
  return { image, delay, updatedAt: now };
}
