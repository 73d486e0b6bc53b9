// `check --format sarif`. A § names a section of the OASIS standard, SARIF 2.1.0.

import { isAbsolute, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ArtifactLocation, Location, Log, Message, Result } from 'sarif';
import { version } from '../../../package.json';
import type { Mark } from '../core/text/position';
import { type Account, exposureCauses } from '../features/incident/account';
import type { Gap } from '../host/read-paths';
import { type Cause, isAlarm, withEffects } from '../incident/cause';
import type { Severity } from '../problems/problem';
import { plainText } from '../protocol/plain-text';
import { jsonOf } from './output';

const LEVELS: Readonly<Record<Severity, Result.level>> = { error: 'error', warning: 'warning', info: 'note' };

export interface SarifOptions {
  /** Also what is over or routine. */
  readonly all: boolean;
  readonly gaps: readonly Gap[];
  /** False where the exit code says that something could not be read. */
  readonly isComplete: boolean;
}

/** One result for each cause and each exposed secret, by rank. */
export function sarifReport({ logs, incident }: Account, { all, gaps, isComplete }: SarifOptions): string {
  const { state, verdict, causes } = incident;
  const listed = [...(all ? causes : causes.filter(isAlarm)), ...exposureCauses(logs)];
  const rules = [...new Set(listed.map(({ code }) => code))].map((id) => ({ id }));
  const toolExecutionNotifications = gaps.map(({ path, reason }) => ({
    message: messageOf(reason),
    locations: [{ physicalLocation: { artifactLocation: artifactAt(path) } }],
  }));
  const report: Log = {
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Infralog', version, rules } },
        invocations: [{ executionSuccessful: isComplete, toolExecutionNotifications }],
        columnKind: 'utf16CodeUnits',
        properties: { state, verdict },
        results: listed.map(resultOf),
      },
    ],
  };
  return `${jsonOf(report)}\n`;
}

function resultOf(cause: Cause): Result {
  const { code, severity, message, explanation, path, mark, count, standing, command, likeness } = cause;
  return {
    ruleId: code,
    level: LEVELS[severity],
    message: messageOf(`${message}\n${explanation}`),
    locations: [locationOf(path, mark)],
    relatedLocations: withEffects(cause).slice(1).map(effectLocation),
    occurrenceCount: count,
    // Not `baselineState`, which is for a run that also lists every result that has gone (§3.27.24).
    properties: { standing, command, baseline: likeness?.status },
  };
}

function effectLocation({ path, mark, message, because }: Cause, id: number): Location {
  return { id, ...locationOf(path, mark), message: messageOf(because ? `${message}\n${because}` : message) };
}

function locationOf(path: string, { line, start, end }: Mark): Location {
  const region = { startLine: line + 1, startColumn: start + 1, endColumn: end + 1 };
  return { physicalLocation: { artifactLocation: artifactAt(path), region } };
}

function artifactAt(path: string): ArtifactLocation {
  return { uri: isAbsolute(path) ? pathToFileURL(path).href : path.split(sep).map(encodeURIComponent).join('/') };
}

/** Even in plain text `{0}` is a placeholder (§3.11.5), and `[title](target)` a link (§3.11.6). */
function messageOf(text: string): Message {
  return { text: plainText(text).replace(/[{}]/g, '$&$&') };
}
