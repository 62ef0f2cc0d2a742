import type Client from 'iovalkey';
import { type Answers, slotMapCommands } from '../../lib/store/settings/table';
import { errorOf } from './server';

const possibleWords = [
  ...['on', 'off', 'nopass', 'resetpass', 'reset', 'clearselectors', 'sanitize-payload', 'skip-sanitize-payload'],
  ...['keys', 'channels', 'commands', 'dbs'].flatMap((what) => [`all${what}`, `no${what}`, `reset${what}`]),
];

export async function askForAcl(client: Client): Promise<Pick<Answers, 'commands' | 'aclWords'>> {
  const commands: Record<string, string[]> = { '@all': [] };
  for (const name of (await client.call('COMMAND', 'LIST')) as string[]) commands[name.toLowerCase()] = [];
  for (const category of (await client.call('ACL', 'CAT')) as string[]) {
    commands[`@${category}`] = [];
    const members = (await client.call('ACL', 'CAT', category)) as string[];
    for (const name of slotMapCommands) if (members.includes(name)) commands[name]?.push(`@${category}`);
  }
  const takes = async (rule: string): Promise<boolean> => !(await errorOf(client, 'ACL', 'SETUSER', 'asked', rule));
  const aclWords: Record<string, 'user' | 'selector'> = {};
  for (const word of possibleWords) {
    if (await takes(word)) aclWords[word] = (await takes(`(${word})`)) ? 'selector' : 'user';
  }
  return { commands, aclWords };
}
