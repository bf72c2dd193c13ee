import { equal } from '../base/json';
import { LIMITS } from '../base/limits';
import { memo } from '../base/memo';
import type { Cluster } from '../cluster/cluster';
import { lineOf, type Advice, type Drift, type FileAnalysis } from '../protocol/file-analysis';
import { adviseOn } from './advice/advise';
import { prerequisiteAdvice } from './advice/prerequisites';
import { isDaemonSet, type Draft } from './draft';
import { fileDocuments, rewriteFile, type FileDocument } from './file/documents';
import { compareWithLive, withDrift } from './file/drift';
import { hunksBetween } from './file/hunks';
import { mistakesIn } from './file/mistakes';

export interface FileToAnalyse extends Draft {
  name: string;
  /** Leaves out everything that would answer a prediction or a drill. */
  conceal?: boolean;
}

// The cluster changes far more often than the file does.
const lastDocuments = memo<FileDocument[]>();
const lastMistakes = memo<ReturnType<typeof mistakesIn>>();

export function analyseFile(cluster: Cluster, file: FileToAnalyse): FileAnalysis {
  const { name, text } = file;
  const documents = lastDocuments([text, file.namespace], () =>
    fileDocuments({ ...file, text: withoutLongDocuments(text) }),
  );
  const outlines = documents.map(({ outline }) => outline);
  const mistakes = lastMistakes([text], () => mistakesIn(text));
  if (file.conceal) return { name, text, advice: mistakes.broken ? mistakes.advice : [], outlines };
  const advice = documents
    .filter(({ manifest }) => isDaemonSet(manifest))
    .flatMap((document) => adviceFor(cluster, text, document));
  const drift = driftOf(cluster, text, documents);
  return {
    name,
    text,
    ...(drift && { drift }),
    advice: [...mistakes.advice, ...advice, ...prerequisiteAdvice(cluster.api, file, documents)].sort(
      (a, b) => a.line - b.line,
    ),
    outlines,
  };
}

/** Blanks each document that is too long to advise on, as a CRD may be. The others keep their line numbers. */
function withoutLongDocuments(text: string): string {
  if (text.length <= LIMITS.advisedCharacters) return text;
  const isLong = (part: string): boolean =>
    part.length > LIMITS.advisedCharacters || /^kind: CustomResourceDefinition\s*$/m.test(part);
  const parts = text.split(/^(---.*\r?\n)/m);
  return parts.map((part) => (isLong(part) ? '\n'.repeat(part.split('\n').length - 1) : part)).join('');
}

function adviceFor(cluster: Cluster, text: string, document: FileDocument): Advice[] {
  // A fix holds the whole file, so in a large one they are kept for what is wrong.
  const isLarge = text.length > LIMITS.advisedCharacters;
  return adviseOn(cluster.api, document).map(({ path, severity, message, fix }) => ({
    line: lineOf(document.outline, path.join('.')),
    severity,
    message,
    ...(fix &&
      !(isLarge && severity === 'info') && {
        fix: { title: fix.title, text: rewriteFile(text, [{ document, value: fix.value }]) },
      }),
  }));
}

function driftOf({ api }: Cluster, text: string, documents: FileDocument[]): Drift | undefined {
  const edits = documents.flatMap((document) => {
    const { resource, object } = document.manifest;
    const live = api.get(resource.kind, object.metadata.namespace, object.metadata.name ?? '');
    const changes = (live && compareWithLive(document.manifest, live)?.drift) ?? [];
    const value = changes.length > 0 ? withDrift(resource.kind, document.value, changes) : document.value;
    return equal(value, document.value)
      ? []
      : { document, value, name: `${resource.singular}/${object.metadata.name}` };
  });
  if (edits.length === 0) return undefined;
  const brought = rewriteFile(text, edits);
  return { objects: edits.map(({ name }) => name), hunks: hunksBetween(text, brought), text: brought };
}
