import type { Example } from './example';
import { example as adoptedOperator } from './adopted-operator';
import { example as ownConstruct } from './own-construct';
import { example as plans } from './plans';
import { example as redis } from './redis';
import { example as squash } from './squash';
import { example as squashDirect } from './squash-direct';
import { example as squashOperator } from './squash-operator';
import { example as valkey } from './valkey';
import { example as valkeyBackup } from './valkey-backup';
import { example as valkeyCluster } from './valkey-cluster';
import { example as valkeyOperator } from './valkey-operator';

export const examples: readonly Example[] = [
  valkey,
  valkeyCluster,
  valkeyOperator,
  valkeyBackup,
  redis,
  squash,
  squashDirect,
  squashOperator,
  adoptedOperator,
  plans,
  ownConstruct,
];
