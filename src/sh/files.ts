export { FileError } from './errors';
export { MemoryFileSystem } from './fs/memory';
export { MountedFileSystem, type Mount } from './fs/mounted';
export { baseName, isWithin, joinPath, parentOf, resolvePath } from './paths';
