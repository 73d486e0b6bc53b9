import { posix } from 'node:path';
import type { Log } from '../../analysis/log';
import { groupBy } from '../../core/state/lists';
import type { Range } from '../../core/text/position';

/** The files of a workspace, to find those that Salt names. Any folder may be a root of the state tree. */
export class StateTree {
  private readonly byName: ReadonlyMap<string, string[]>;
  /** A large tree has hundreds of files named init.sls, and a log names the same few again and again. */
  private readonly found = new Map<string, string | undefined>();
  readonly isEmpty: boolean;

  constructor(uris: readonly string[]) {
    this.isEmpty = !uris.some((uri) => uri.endsWith('.sls'));
    this.byName = groupBy(this.isEmpty ? [] : uris, (uri) => posix.basename(decodeURIComponent(uri)));
  }

  /** `web/files/app.conf`, as it follows `salt://`. */
  file(path: string): string | undefined {
    if (!this.found.has(path)) {
      const matches = this.byName
        .get(posix.basename(path))
        ?.filter((uri) => decodeURIComponent(uri).endsWith(`/${path}`));
      this.found.set(path, matches?.sort(likeliestFirst)[0]);
    }
    return this.found.get(path);
  }

  /** `web.nginx` is web/nginx.sls, or else web/nginx/init.sls. */
  sls(name: string): string | undefined {
    const path = name.replaceAll('.', '/');
    const candidates = [this.file(`${path}.sls`), this.file(`${path}/init.sls`)].filter((uri) => uri !== undefined);
    return candidates.find((uri) => !isPillar(uri)) ?? candidates[0];
  }
}

function isPillar(uri: string): boolean {
  return /\/pillars?\//.test(uri);
}

/** A pillar tree often mirrors the names of the state tree. Of the rest, the nearest to the top is the likeliest root. */
function likeliestFirst(a: string, b: string): number {
  return Number(isPillar(a)) - Number(isPillar(b)) || a.split('/').length - b.split('/').length;
}

export interface StateLink {
  readonly range: Range;
  readonly uri: string;
  /** The line of the file that a render error names. */
  readonly line: number | null;
}

/** Each has one group: a `path` under the tree's root, an `sls` name, or a `state` as SLS.ID. */
const MENTIONS: readonly RegExp[] = [
  // Source file salt://web/files/motd not found
  /salt:\/\/(?<path>[\w@+./-]{0,300}\w)/dg,
  // Fetching file from saltenv 'base', ** done ** 'web/init.sls'
  /(?:\*\* done \*\*|rel_path) u?'(?<path>[\w@+./-]{1,300})'/dg,
  // /var/cache/salt/minion/files/base/web/init.sls
  /\/salt\/(?:minion|master)\/files\/[\w-]{1,64}\/(?<path>[\w@+./-]{0,300}\w)/dg,
  // Rendering SLS 'base:web.nginx' failed      was not found in SLS 'web'
  /\bSLS u?['"]?(?:[\w-]{1,64}:)?(?<sls>[\w.-]{0,200}\w)/dg,
  // "__sls__": "web.nginx"
  /__sls__['"]: u?['"](?<sls>[\w.-]{1,200})/dg,
  // salt '*' state.apply web.nginx
  /\bstate\.(?:apply|sls|orchestrate|orch) (?!with )(?<sls>[\w.-]{0,200}\w)/dg,
  // One or more requisite failed: deploy.app_migrate
  /requisite failed: (?<state>[\w.-]{1,200})/dg,
];

// Jinja variable 'dict object' has no attribute 'app'; line 3
const ERROR_LINE = /[;,] line (?<line>\d{1,7})\b/;

/** The files of the state tree that a range of lines names. */
export function stateLinks(log: Log, tree: StateTree, line: number, endLine: number): StateLink[] {
  if (tree.isEmpty) return [];
  const links: StateLink[] = [];
  for (const { text: payload } of log.payloads(line, endLine)) {
    for (const pattern of MENTIONS) {
      for (const { groups = {}, indices, index } of payload.text.matchAll(pattern)) {
        const uri = resolve(groups, tree);
        const [start, end] = indices?.[1] ?? [];
        if (uri === undefined || start === undefined || end === undefined) continue;
        const isRenderError = payload.text.endsWith('Rendering ', index);
        links.push({
          range: payload.rangeOf(start, end),
          uri,
          line: isRenderError ? errorLine(payload.text, end) : null,
        });
      }
    }
  }
  return links;
}

function resolve({ path, sls, state }: Partial<Record<string, string>>, tree: StateTree): string | undefined {
  if (path !== undefined) return tree.file(path);
  if (sls !== undefined) return tree.sls(sls);
  // Both an SLS name and an ID may hold dots, so the longest name that is a file wins.
  const parts = state?.split('.') ?? [];
  return parts.map((_, cut) => tree.sls(parts.slice(0, -1 - cut).join('.'))).find((uri) => uri !== undefined);
}

function errorLine(text: string, from: number): number | null {
  const line = ERROR_LINE.exec(text.slice(from, from + 1000))?.groups?.line;
  return line === undefined ? null : Math.max(0, Number(line) - 1);
}
