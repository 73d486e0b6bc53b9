/** The files of a workspace, to find those that Salt names. Any folder may be a root of the state tree. */
export class StateTree {
  private readonly byName = new Map<string, string[]>();
  /** A large tree has hundreds of files named init.sls, and a log names the same few again and again. */
  private readonly found = new Map<string, string | undefined>();
  readonly isEmpty: boolean;

  constructor(uris: readonly string[]) {
    this.isEmpty = !uris.some((uri) => uri.endsWith('.sls'));
    if (this.isEmpty) return;
    for (const uri of uris) {
      const name = baseName(decodeURIComponent(uri));
      const namesakes = this.byName.get(name);
      if (namesakes) namesakes.push(uri);
      else this.byName.set(name, [uri]);
    }
  }

  /** `web/files/app.conf`, as it follows `salt://`. */
  file(path: string): string | undefined {
    if (!this.found.has(path)) {
      const matches = this.byName.get(baseName(path))?.filter((uri) => decodeURIComponent(uri).endsWith(`/${path}`));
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

function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

function isPillar(uri: string): boolean {
  return /\/pillars?\//.test(uri);
}

/** A pillar tree often mirrors the names of the state tree. Of the rest, the nearest to the top is the likeliest root. */
function likeliestFirst(a: string, b: string): number {
  return Number(isPillar(a)) - Number(isPillar(b)) || a.split('/').length - b.split('/').length;
}
