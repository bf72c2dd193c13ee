// The one download. Outside this folder, only host.ts is imported other than by `import()`.

export { runImport } from './command';
export { importCluster, type Imported } from './fresh';
