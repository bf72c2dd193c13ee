import { KubectlError } from '../errors';

/** A failure in kustomize's own words, which each caller on the way up puts its prefix before. */
export class BuildError extends KubectlError {}

export function withPrefix<T>(prefix: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof BuildError) error.message = `${prefix}: ${error.message}`;
    throw error;
  }
}

/** The result, or kustomize's complaint. The lab's own refusals pass through. */
export function tryTo<T>(work: () => T): T | BuildError {
  try {
    return work();
  } catch (error) {
    if (error instanceof BuildError) return error;
    throw error;
  }
}
