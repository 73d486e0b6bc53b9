// The protocol's side of the MCP server. It is a bundle of its own, so that no other command loads the SDK, and it
// imports only the types of the tools, so that it holds no second copy of the engine.

import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';
import { version } from '../../../package.json';
import { DEFAULT_CHARACTERS, pageOf } from './pages';
import type { Tools } from './tools';

const READ_ONLY = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };

const PATHS = z.array(z.string().min(1)).min(1).max(100);
const COMMON = z.strictObject({
  paths: PATHS.describe('Log files, folders or archives. One member of an archive is ARCHIVE/MEMBER.'),
  page: z.int().min(1).default(1).describe('Of an answer that is too long for one.'),
  maxCharacters: z.int().min(1000).max(200_000).default(DEFAULT_CHARACTERS).describe('The size of a page.'),
});
const BASELINE = PATHS.optional().describe('The logs of a run that worked, to compare with.');
const limit = (of: string) => z.int().min(1).max(10_000).optional().describe(`The most ${of}.`);

const INPUTS = {
  check: COMMON.extend({ baseline: BASELINE }),
  evidence: COMMON.extend({
    id: z.string().max(100).describe('From check on the same paths: of a cause, an effect or a sibling.'),
    baseline: BASELINE,
    limit: limit('places to quote'),
  }),
  search: COMMON.extend({
    query: z.string().max(2000),
    countBy: z
      .string()
      .optional()
      .describe('Count by template, level, path, pod, code, status, …, or a structured key.'),
    context: z.int().min(0).max(100).default(0).describe('Records on either side of a match.'),
    limit: limit('records or counts'),
  }),
  overview: COMMON.extend({
    section: z
      .enum([
        'components',
        'changes',
        'patterns',
        'errorPatterns',
        'newPatterns',
        'rarePatterns',
        'requests',
        'clients',
        'states',
        'minions',
      ])
      .optional(),
    limit: limit('rows of a section'),
  }),
  jobs: COMMON.extend({
    jid: z
      .string()
      .regex(/^\d{20}(?:_\d+)?$/)
      .optional(),
    all: z.boolean().optional().describe("Also polls and Salt's own schedules."),
  }),
  decode: COMMON.extend({
    paths: PATHS.max(1).describe('One log file.'),
    line: z.int().min(1).describe('Any line of the body, or of its request.'),
  }),
};

export type Inputs = { readonly [Name in keyof typeof INPUTS]: z.output<(typeof INPUTS)[Name]> };

const DESCRIPTIONS: Readonly<Record<keyof Inputs, string>> = {
  check:
    'Start here, rather than grep or tail. Says what failed in Salt or Kubernetes logs or a support bundle: the verdict, the ranked causes with their ids and effects, what changed, and what was not read.',
  evidence: "One cause's records with the lines around them, its effects, and the others that fail alike.",
  search: 'The whole records that match a query, merged by time, or their counts by a field.',
  overview: 'What runs, what changed, and which messages, requests and Salt states the logs are made of.',
  jobs: "The Salt jobs, joined over master and minion logs. With a jid, that job's steps.",
  decode: 'The request or response body on a line (protobuf hexdump, CBOR or JSON), or a Go struct, as YAML.',
};

export function serve(tools: Tools): void {
  serveStdio(() => {
    const server = new McpServer(
      { name: 'infralog', title: 'Infralog', version },
      { instructions: tools.instructions },
    );
    function register<Name extends keyof Inputs>(name: Name, inputSchema: z.ZodType<Inputs[Name]>): void {
      const description = name === 'search' ? `${DESCRIPTIONS.search} ${tools.queryHelp}` : DESCRIPTIONS[name];
      server.registerTool(name, { description, inputSchema, annotations: READ_ONLY }, async (input, { mcpReq }) => {
        const answer = await tools.answer(name, input, mcpReq.signal);
        const { text, isError } = pageOf(answer, input.page, input.maxCharacters);
        return { content: [{ type: 'text', text }], isError };
      });
    }
    for (const name of z.object(INPUTS).keyof().options) register(name, INPUTS[name]);
    return server;
  });
}
