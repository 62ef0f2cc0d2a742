// The props of a fleet's stores. No two are alike, and the same index always gives the same props.
const policies = ['allkeys-lru', 'volatile-lru', 'noeviction', 'allkeys-lfu'];
const zones = ['UTC', 'Europe/Berlin', 'Asia/Tokyo'];

function sharedProps(index) {
  const team = `team-${index % 37}`;
  const sidecar = { name: 'logs', image: `example.com/logs:1.${index % 11}.0`, args: ['--team', team] };
  return {
    replicas: 1 + ((index >> 1) % 2),
    labels: { team },
    auth: { secretName: `cache-n${index}-password` },
    persistence: { size: `${1 + (index % 8)}Gi` },
    resources: { requests: { cpu: `${100 + (index % 900)}m` }, limits: { memory: `${512 + index}Mi` } },
    config: { 'maxmemory-policy': policies[index % 4], timeout: 300 + index },
    probes: { readiness: { periodSeconds: 3 + (index % 5) } },
    containers: [
      { name: 'server', env: [{ name: 'TZ', value: zones[index % 3] }] },
      ...(index % 7 === 6 ? [sidecar] : []),
    ],
  };
}

exports.propsOf = {
  Valkey: sharedProps,
  ValkeyCluster: (index) => ({ shards: [3, 3, 4, 3, 5][index % 5], ...sharedProps(index) }),
};
