import path from 'node:path';
import { URI, Utils } from 'vscode-uri';
import { EVIDENCE_SCHEME, isEvidence } from '../protocol/schemes';

/** Undefined for a uri that names neither a file nor evidence. */
export function pathOf(uri: string): string | undefined {
  return uri.startsWith('file:') || isEvidence(uri) ? URI.parse(uri).with({ scheme: 'file' }).fsPath : undefined;
}

export function uriOf(file: string): string {
  return URI.file(file).toString();
}

export function evidenceUriOf(file: string): string {
  return URI.file(file).with({ scheme: EVIDENCE_SCHEME }).toString();
}

/** A log's path inside the folder that holds it, or else its base name. */
export function nameOf(uri: string, folders: readonly string[] = []): string {
  const file = pathOf(uri) ?? '';
  const folder = folders.find((candidate) => file.startsWith(path.join(candidate, path.sep)));
  return folder === undefined ? Utils.basename(URI.parse(uri)) : path.relative(folder, file);
}
