import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { startsWith } from '../../../scripts/store-tables/server';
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

/** Whether a cluster node comes up with these props. Its bus listens on loopback. */
function starts(props, hasOperator: boolean, home: string, busPort: number) {
  const [config, acl] = [join(home, 'valkey.conf'), join(home, 'users.acl')];
  const own = { 'cluster-enabled': 'yes', 'cluster-port': busPort };
  const lines = Object.entries({ ...configOf(props), ...own }).map((entry) => entry.join(' '));
  if (props.users) lines.push(hasOperator ? `aclfile ${acl}` : usersFile(props));
  if (props.users) writeFileSync(acl, aclFile(props.users));
  writeFileSync(config, `${lines.join('\n')}\n`);
  return startsWith(program('valkey-server'), [config]);
}

describeWith(['OPSYNTH_TEST_VALKEY'], 'seeded configs and ACL rules', () => {
  captureWarnings();

  test(
    "a synth's verdict is that of the server's start",
    async () => {
      const version = versionOf(program('valkey-server'));
      const [busPort] = await freePorts(1);
      const home = temporaryFolder();
      const common = { shards: 1, exporter: false, image: `valkey/valkey:${version}` };
      await expectAgreement(
        `Valkey ${version}`,
        fc.tuple(fc.oneof(configs(await directivesOf(program('valkey-server'))), users), fc.boolean()),
        ([props, hasOperator]) => errorsOf({ ...props, ...common, ...(!hasOperator && { operator: undefined }) }),
        ([props, hasOperator]) => starts(props, hasOperator, home, busPort),
      );
    },
    timeLimit,
  );
});
