import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { usersFile } from '../../../lib/valkey/server/users';
import { configOf } from '../../../lib/valkey/settings';
import { rightsOf } from '../../../lib/valkey/users';
import { captureWarnings } from '../../support/objects';
import { describeWith } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';
import { errorsOf } from '../../valkey/operator/support';
import { freePorts, program } from '../servers';
import { directivesOf, expectAgreement, timeLimit, versionOf } from './agreement';
import { configs, users } from './inputs';

/** As the operator writes a user: with no quoting, and with the channels reset before it adds any. */
function aclFile([user]) {
  const rules = rightsOf(user).flatMap(({ rule, path }) =>
    path[0] === 'channels' && path[2] === 0 ? ['resetchannels', rule] : rule,
  );
  return `user ${user.name} on ${rules.join(' ')}\n`;
}

function answers(socket: string) {
  return new Promise<boolean>((resolve) => {
    const client = connect(socket, () => client.write('PING\r\n'));
    client.on('data', () => (resolve(true), client.destroy()));
    client.on('error', () => undefined).on('close', () => resolve(false));
  });
}

/** Whether a cluster node comes up with these props, on loopback. */
async function starts(props, hasOperator: boolean, home: string) {
  const folder = mkdtempSync(join(home, 'run'));
  const [port, busPort] = await freePorts(2);
  const socket = join(folder, 'socket');
  const own = { bind: '127.0.0.1', port, 'cluster-port': busPort, 'cluster-enabled': 'yes', unixsocket: socket };
  const lines = Object.entries({ ...configOf(props), ...own }).map((entry) => entry.join(' '));
  if (props.users) lines.push(hasOperator ? 'aclfile users.acl' : usersFile(props));
  if (props.users) writeFileSync(join(folder, 'users.acl'), aclFile(props.users));
  writeFileSync(join(folder, 'valkey.conf'), lines.join('\n'));
  const server = spawn(program('valkey-server'), ['valkey.conf'], { cwd: folder, stdio: 'ignore' });
  const exited = once(server, 'exit');
  let isUp = false;
  while (!isUp && server.exitCode === null && server.signalCode === null)
    isUp = await sleep(5).then(() => answers(socket));
  server.kill('SIGKILL');
  await exited;
  rmSync(folder, { recursive: true });
  return isUp;
}

describeWith(['OPSYNTH_TEST_VALKEY'], 'seeded configs and ACL rules', () => {
  captureWarnings();

  test(
    "a synth's verdict is that of the server's start",
    async () => {
      const version = versionOf(program('valkey-server'));
      const home = temporaryFolder();
      const common = { shards: 1, exporter: false, image: `valkey/valkey:${version}` };
      await expectAgreement(
        `Valkey ${version}`,
        fc.tuple(fc.oneof(configs(await directivesOf(program('valkey-server'))), users), fc.boolean()),
        ([props, hasOperator]) => errorsOf({ ...props, ...common, ...(!hasOperator && { operator: undefined }) }),
        ([props, hasOperator]) => starts(props, hasOperator, home),
      );
    },
    timeLimit,
  );
});
