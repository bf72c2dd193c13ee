// Monaco with only the features that editing a manifest needs, served from this site.

import 'monaco-editor/esm/vs/editor/contrib/clipboard/browser/clipboard.js';
import 'monaco-editor/esm/vs/editor/contrib/codeAction/browser/codeActionContributions.js';
import 'monaco-editor/esm/vs/editor/contrib/comment/browser/comment.js';
import 'monaco-editor/esm/vs/editor/contrib/find/browser/findController.js';
import 'monaco-editor/esm/vs/editor/contrib/gotoError/browser/gotoError.js';
import 'monaco-editor/esm/vs/editor/contrib/hover/browser/hoverContribution.js';
import 'monaco-editor/esm/vs/editor/contrib/linesOperations/browser/linesOperations.js';
import 'monaco-editor/esm/vs/editor/contrib/snippet/browser/snippetController2.js';
import 'monaco-editor/esm/vs/editor/contrib/suggest/browser/suggestController.js';
import 'monaco-editor/esm/vs/editor/contrib/wordOperations/browser/wordOperations.js';
import { loader } from '@monaco-editor/react';
// @ts-expect-error Monaco has no types for its grammars.
import { conf, language } from 'monaco-editor/esm/vs/basic-languages/yaml/yaml.js';
import * as monaco from 'monaco-editor/esm/vs/editor/editor.api.js';
import { configureMonacoYaml } from 'monaco-yaml';
import { kustomizationDirectory } from '../../../base/file-commands';
import { attempt } from '../../notices';
import { lab } from '../../store';
import { schemaMarkers } from './schema-markers';
import { THEMES } from './themes';

export { monaco };
export type CodeEditor = monaco.editor.IStandaloneCodeEditor;

self.MonacoEnvironment = {
  getWorker: (_, label) =>
    label === 'yaml'
      ? new Worker(new URL('./yaml.worker.ts', import.meta.url), { type: 'module' })
      : new Worker(new URL('./editor.worker.ts', import.meta.url), { type: 'module' }),
};
loader.config({ monaco });
for (const [name, theme] of Object.entries(THEMES)) monaco.editor.defineTheme(`lab-${name}`, theme);

const { Indent, None } = monaco.languages.IndentAction;
monaco.languages.register({ id: 'yaml' });
monaco.languages.setMonarchTokensProvider('yaml', language);
monaco.languages.setLanguageConfiguration('yaml', {
  ...conf,
  onEnterRules: [
    { beforeText: /^\s*- .*:\s*([|>][-+]?)?(\s+#.*)?$/, action: { indentAction: None, appendText: '    ' } },
    { beforeText: /(^\s*- ([\w./-]+: .*|[|>][-+]?)|:\s*([|>][-+]?)?(\s+#.*)?)$/, action: { indentAction: Indent } },
  ],
});

const setModelMarkers: typeof monaco.editor.setModelMarkers = (model, owner, markers) => {
  // The schema is that of the cluster's objects, which a kustomization is not.
  const fitting = kustomizationDirectory(model.uri.path) ? [] : markers;
  monaco.editor.setModelMarkers(model, owner, schemaMarkers(fitting, monaco.MarkerSeverity.Error));
};
const filteringMonaco = { ...monaco, editor: { ...monaco.editor, setModelMarkers } };

// Once, with the schema: a later update would start the YAML worker a second time.
attempt(
  lab.editorSchema().then((schema) =>
    configureMonacoYaml(filteringMonaco, {
      yamlVersion: '1.1',
      format: { enable: false },
      hoverSchemaSource: false,
      schemas: [{ uri: 'lab:kubernetes', fileMatch: ['*'], schema }],
    }),
  ),
);
