import { createHash } from 'node:crypto';
import type { Timeline } from './report';

interface PageParts {
  /** The texts of dist/report-page.js and dist/report-page.css. */
  readonly script: string;
  readonly style: string;
  /** A file holds these. The editor sends them once the page has loaded. */
  readonly markup?: string;
  readonly timeline?: Timeline | null;
}

const allowed = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** The document around a report. Its policy admits our script and our style, and no request of any kind. */
export function pageOf({ script, style, markup = '', timeline = null }: PageParts): string {
  const policy = `default-src 'none'; script-src ${allowed(script)}; style-src ${allowed(style)}; base-uri 'none'; form-action 'none'`;
  // A uri would tell where the logs lay. `#` is escaped for CI runners, which obey `##[…]` in what a job prints.
  const data = JSON.stringify(timeline, (key, value: unknown) => (key === 'uri' ? undefined : value)).replace(
    /[<#]/g,
    (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`,
  );
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Infralog report</title>
<style>${style}</style>
</head>
<body>
<main>${markup}</main>
<script type="application/json" id="saved-timeline">${data}</script>
<script>${script}</script>
</body>
</html>
`;
}
