import type { Advice } from '../../../protocol/file-analysis';
import { useLab } from '../../store';
import { asHeldBy, editTowards } from './edits';
import { monaco } from './monaco';

const { Error, Warning, Info } = monaco.MarkerSeverity;
const SEVERITIES = { error: Error, warning: Warning, info: Info };

export function showAdvice(model: monaco.editor.ITextModel, advice: Advice[]): void {
  const markers = advice.map(({ line, severity, message }) => {
    const at = Math.min(Math.max(line, 1), model.getLineCount());
    return {
      severity: SEVERITIES[severity],
      message,
      startLineNumber: at,
      startColumn: model.getLineFirstNonWhitespaceColumn(at) || 1,
      endLineNumber: at,
      endColumn: model.getLineMaxColumn(at),
    };
  });
  monaco.editor.setModelMarkers(model, 'lab', markers);
}

/** The fixes for some lines. There are none once the text has moved on from what was analysed. */
export function fixesFor(model: monaco.editor.ITextModel, first: number, last: number): NonNullable<Advice['fix']>[] {
  const { analysis } = useLab.getState();
  if (!analysis) return [];
  const fixes = analysis.advice.flatMap(({ line, fix }) => (fix && line >= first && line <= last ? [fix] : []));
  return fixes.length > 0 && asHeldBy(model, analysis.text) === model.getValue() ? fixes : [];
}

monaco.languages.registerCodeActionProvider('yaml', {
  provideCodeActions: (model, range) => ({
    actions: fixesFor(model, range.startLineNumber, range.endLineNumber).map(({ title, text }) => ({
      title,
      kind: 'quickfix',
      isPreferred: true,
      edit: {
        edits: [
          { resource: model.uri, versionId: model.getVersionId(), textEdit: editTowards(model, asHeldBy(model, text)) },
        ],
      },
    })),
    dispose: () => undefined,
  }),
});
