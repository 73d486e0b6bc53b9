import type { CodeLens } from 'vscode-languageserver-types';
import type { Log } from '../../analysis/log';
import type { Body } from '../../domains/http/exchanges/body';
import { Commands } from '../../protocol/commands';
import { titleOf } from './labels';
import { previousVersions } from './versions';

/** A shorter body reads well enough where it stands. */
const SHORTEST_JSON = 120;

/** Above the line that announces a body, so that the lens stays when the body is folded. */
export function bodyCodeLenses(log: Log, uri: string): CodeLens[] {
  const previous = previousVersions(log);
  return log.analysis.bodies.filter(isWorthOpening).flatMap((body) => {
    const start = { line: body.recordLine, character: 0 };
    const lens = (title: string, command: string): CodeLens => ({
      range: { start, end: start },
      command: { title, command, arguments: [uri, body.line] },
    });
    // In a lens, `$(name)` would draw an icon.
    const subject = `${titleOf(body).replaceAll('$(', '$ (')}${body.truncated ? ' (truncated)' : ''}`;
    const open =
      body.form === 'hexdump'
        ? lens(`Decode hexdump: ${subject}`, Commands.decodeHexdump)
        : lens(`Open as JSON: ${subject}`, Commands.decodeHexdumpAsJson);
    return previous.has(body) ? [open, lens('Compare with previous version', Commands.compareBody)] : [open];
  });
}

function isWorthOpening({ form, encoding, size }: Body): boolean {
  return encoding !== 'other' && (form === 'hexdump' || (size ?? SHORTEST_JSON) >= SHORTEST_JSON);
}
