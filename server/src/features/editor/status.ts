import type { CodeLens, Command, Location } from 'vscode-languageserver-types';
import type { Analysis } from '../../analysis/analysis';
import { rangeOfMark } from '../../core/text/position';
import { isAlarm } from '../../incident/cause';
import { Commands } from '../../protocol/commands';
import type { LogStatus, Verdict } from '../../protocol/editor';
import { briefVerdict, plainText, STATE_ICONS } from '../../protocol/plain-text';
import type { Judgement, ShownIncident } from '../incident/judgement';
import { startOf } from '../ranges';

export function verdictIn({ incident: { state, verdict, causes }, exposures, muted }: ShownIncident): Verdict {
  const problems = { error: 0, warning: 0, info: 0 };
  for (const { severity } of [...causes, ...exposures]) problems[severity]++;
  return { state, verdict, problems, muted };
}

function firstCauseIn({ incident, uriOf }: ShownIncident): Location | null {
  const first = incident.causes.find(isAlarm);
  return first ? { uri: uriOf(first.path), range: rangeOfMark(first.mark) } : null;
}

export function statusOf(analysis: Analysis, judgement: Judgement): LogStatus {
  const { recognised, formats, wrappers, lineCount, notes } = analysis;
  return {
    uri: judgement.uriOf(judgement.path),
    ...verdictIn(judgement),
    firstCause: firstCauseIn(judgement),
    recognised,
    isBundled: judgement.isBundle,
    formats,
    wrappers,
    lineCount,
    jobs: analysis.jobs.length,
    requests: analysis.exchanges.length,
    bodies: analysis.bodies.length,
    notes,
  };
}

/** A lens is one line, which does not wrap. */
const LONGEST_VERDICT = 150;

/** The verdict, above the first line. It leads to the first cause, or where there is none, to the report. */
export function verdictLens(judgement: Judgement): CodeLens {
  const { incident } = judgement;
  const first = firstCauseIn(judgement);
  const title = `${STATE_ICONS[incident.state]} ${plainText(briefVerdict(incident, LONGEST_VERDICT))}`;
  const command: Command = first
    ? { title, command: Commands.reveal, arguments: [first.uri, first.range] }
    : { title, command: Commands.showReport };
  return { range: startOf(0), command };
}
