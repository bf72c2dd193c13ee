export { jsonPatch } from './json';
export { mergePatch } from './merge';
export { strategicMerge } from './strategic';
export { threeWayPatch } from './three-way';
