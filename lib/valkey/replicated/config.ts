import type { TopologyConfig } from '../server/config';

export const replicatedConfig: TopologyConfig = {
  defaults: {},
  fixed: {},
  // The agent refuses writes through these, and puts them back afterwards.
  readAtStart: /^min-(replicas|slaves)-/,
  reserved: [
    [/^cluster-enabled$/, 'cluster mode is the construct ValkeyCluster'],
    [/^cluster-announce-human-nodename$/, 'each pod tells the others of its state through this'],
    [/^(replica|slave)-announce(-ip|-port|d)$/, 'each pod announces the name of its own Service'],
    [/^(replica|slave)-priority$/, 'each pod sets this, so that Sentinel never promotes one that lacks the keys'],
    [/^(replica|slave)-read-only$/, 'a demoted primary would take writes and lose them'],
  ],
};
