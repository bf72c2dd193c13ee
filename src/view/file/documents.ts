import { diffArrays } from 'diff';
import { isObject, type Json } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { readDocuments, splitDocuments, type DocumentText } from '../../kubectl/manifests/documents';
import { parseManifests, type Manifest } from '../../kubectl/manifests/parse';
import { inNamespace } from '../../kubectl/manifests/read';
import { YamlError } from '../../base/yaml/cursor';
import { Parser, type YamlNode } from '../../base/yaml/parser';
import { Scanner } from '../../base/yaml/scanner';
import type { Outline } from '../../protocol/file-analysis';
import { manifestKey, type Draft } from '../draft';
import { rewriteYaml } from './rewrite';

/** One object of a file, with its place there. */
export interface FileDocument extends DocumentText {
  manifest: Manifest;
  /** Exactly as written, so without the namespace that it defaults to. */
  value: Json;
  outline: Outline;
}

function linesOf(node: YamlNode, path: string, offset: number): Outline['lines'] {
  const children: [string, YamlNode, YamlNode][] =
    node.type === 'mapping'
      ? node.pairs.map(([key, value]) => [key.type === 'scalar' ? key.text : '', key, value])
      : node.type === 'sequence'
        ? node.items.map((item, index) => [String(index), item, item])
        : [];
  return children.flatMap(([name, { line }, child]) => [
    [path + name, line + offset],
    ...linesOf(child, `${path}${name}.`, offset),
  ]);
}

function outlineOf({ text, firstLine }: DocumentText, manifest: Manifest): Outline {
  const outline = { kind: manifest.resource.kind, key: manifestKey(manifest) };
  try {
    const root = new Parser(new Scanner(text)).document();
    return { ...outline, lines: [['', root.line + firstLine + 1], ...linesOf(root, '', firstLine + 1)] };
  } catch (error) {
    // Some JSON is not YAML.
    if (error instanceof YamlError) return { ...outline, lines: [['', firstLine + 1]] };
    throw error;
  }
}

/** The documents that each hold one readable object. */
export function fileDocuments({ text, namespace }: Draft): FileDocument[] {
  if (text.length > LIMITS.analysedCharacters) return [];
  return splitDocuments(text)
    .slice(0, LIMITS.analysedObjects)
    .flatMap((document) => {
      const [value, ...others] = readDocuments(document.text).values;
      const [parsed] =
        isObject(value) && !value.items && others.length === 0 ? parseManifests(document.text, '').manifests : [];
      if (!parsed || !value) return [];
      const manifest = inNamespace(parsed, namespace);
      return { ...document, manifest, value, outline: outlineOf(document, manifest) };
    });
}

/** The whole file, with new text for one document. A byte order mark and the ends of unchanged lines stay. */
export function replaceDocument(file: string, document: DocumentText, text: string): string {
  const mark = file.startsWith('\ufeff') ? '\ufeff' : '';
  const lineEnd = file.includes('\r\n') ? '\r\n' : '\n';
  const ended = file.endsWith('\n');
  const lines = (file.slice(mark.length) + (ended ? '' : lineEnd)).split(/(?<=\n)/);
  const linesIn = (part: string): string[] => part.replace(/\n$/, '').split('\n');
  let at = document.firstLine;
  for (const { added, removed, value } of diffArrays(linesIn(document.text), linesIn(text))) {
    if (added) lines.splice(at, 0, ...value.map((line) => line + lineEnd));
    if (removed) lines.splice(at, value.length);
    else at += value.length;
  }
  return mark + (ended ? lines.join('') : lines.join('').replace(/\r?\n$/, ''));
}

/** The whole file, with new values for some of its documents, given in order. */
export function rewriteFile(text: string, edits: { document: FileDocument; value: Json }[]): string {
  return edits.reduceRight(
    (file, { document, value }) => replaceDocument(file, document, rewriteYaml(document.text, document.value, value)),
    text,
  );
}
