import { abridge } from '../../core/text/phrases';
import { quoteBriefly } from '../../secrets/quote';
import { slowestStates } from '../jobs/slowest-states';
import { jobName, joinFacts, lineLabel, stateName, stateResult } from '../labels';
import { type StateAt, stateAt } from '../locate';
import { codeBlock, escapeMarkdown, inlineCode } from '../markdown';
import { type HoverContext, lineLink, type Paragraphs } from './context';

export function describeState(context: HoverContext, { job, state }: StateAt): Paragraphs {
  const { id, name, reason, blockedBy } = state;
  const jobLink = lineLink(context, joinFacts(jobName(job), job.jid), job.line);
  return [
    joinFacts(`**${escapeMarkdown(stateName(state))}**`, state.function && inlineCode(abridge(state.function))),
    id !== null && name !== null && name !== id ? `Name: ${inlineCode(quoteBriefly(name))}` : null,
    escapeMarkdown(joinFacts(stateResult(state), slowestStates(job).get(state))),
    reason === null ? null : codeBlock(abridge(reason, 500)),
    blockedBy === null ? null : `Did not run, because ${blockerLink(context, blockedBy)} failed.`,
    job.origin === 'threads'
      ? 'Several jobs shared this process, and the log does not say which of them ran this state.'
      : `State ${job.states.indexOf(state) + 1} of ${job.states.length} in ${jobLink}${job.guessed ? ' (a guess)' : ''}`,
  ];
}

function blockerLink(context: HoverContext, line: number): string {
  const blocker = stateAt(context.log.analysis, line)?.state;
  return lineLink(context, blocker ? stateName(blocker) : lineLabel(line), line);
}
