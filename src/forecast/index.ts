// The one download. Nothing outside this folder imports it but by `import()`.

export { runPreview } from './command';
