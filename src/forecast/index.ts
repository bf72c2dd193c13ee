// The one download. Outside this folder, only host.ts is imported other than by `import()`.

export { runPreview } from './command';
export { previewApply } from './preview';
export { findRemedies } from './remedies/remedies';
