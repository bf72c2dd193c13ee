export { editorSchema } from '../cluster/api/json-schema';
