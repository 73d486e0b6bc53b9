// To compile the schema takes a tenth of a second, so the build puts Ajv's code for it in the place of this module.
import { Ajv } from 'ajv';
import schema from '../../../schemas/rules.schema.json';
import type { RuleFile } from '../problems/rule-files/spec';

export const ajv = new Ajv({ allErrors: true, verbose: true, strict: false, code: { source: true } });

export const isRuleFile = ajv.compile<RuleFile>(schema);
