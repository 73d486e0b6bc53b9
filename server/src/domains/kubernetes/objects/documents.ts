import type { DocumentKind } from '../../../core/records/documents';
import { JsonReader } from './json-reader';
import { SavedObjects } from './saved-objects';
import { TreeBuilder } from './tree';
import { YamlReader } from './yaml-reader';

// An audit log's records and an API's refusal are no saved objects.
const KIND = `"kind": ?"(?!Status"|Event", ?"apiVersion": ?"audit)[A-Z]`;
// Log shippers write `metadata` too, but with other things in it.
const METADATA = String.raw`"metadata": ?\{(?:\s*$|\}|"(?:name|annotations|creationTimestamp|resourceVersion|selfLink)")`;
const FIRST_MEMBER = String.raw`(?:${KIND}|"apiVersion": ?"(?!audit)|${METADATA}|"items": ?\[)`;

// {"kind":"PodList","apiVersion":"v1",…     "apiVersion": "v1",
const json: DocumentKind = Object.freeze<DocumentKind>({
  start: new RegExp(String.raw`^\s{0,16}(?:\[?\{ ?)?${FIRST_MEMBER}`),
  open({ text, brackets, claim }, context) {
    const opening = brackets + text.slice(0, text.indexOf('"')).trim();
    if (claim === 'certain' || (opening !== '{' && opening !== '[{')) return undefined;
    return new JsonReader(new TreeBuilder(new SavedObjects(context)));
  },
});

// apiVersion: apps/v1     - kind: Pod     items:
const yaml: DocumentKind = Object.freeze<DocumentKind>({
  start: /^(?: {0,4}(?:- )?(?:apiVersion: "?[\w./-]{2,300}"?|kind: [A-Z]\w{1,62})|(?:- )?metadata:|items:) {0,4}$/,
  // What a log record goes on to print is how things were then.
  open: ({ brackets, claim }, context) =>
    claim === 'no' && brackets === '' ? new YamlReader(new TreeBuilder(new SavedObjects(context))) : undefined,
});

export const OBJECT_DOCUMENTS: readonly DocumentKind[] = [json, yaml];
