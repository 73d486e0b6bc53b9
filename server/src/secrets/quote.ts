import { abridge } from '../core/text/phrases';
import { maskSecrets } from './mask';

/** Text from a log for a message. It is masked first, since a cut can take a secret's name and leave its value. */
export function quoteBriefly(text: string, most: number): string {
  return abridge(maskSecrets(text), most);
}
