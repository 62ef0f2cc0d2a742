import type { ValidationRule } from '../../../kubernetes/schema';
import { topologyKeys } from './facts';

// The expressions are the operator's API, and equal its own to the character, so that no verdict can differ.

const spreadsAt = { node: ['primaries', 'pods'], zone: ['shard', 'primaries', 'pods'] } as const;
type Level = keyof typeof spreadsAt;

/** `!has(self.a) || !has(self.a.b)`, so that the rest of a rule may read `self.a.b`. */
function unlessSet(path: string, root = 'self'): string {
  const parts = path.split('.');
  return parts.map((_, index) => `!has(${root}.${parts.slice(0, index + 1).join('.')})`).join(' || ');
}

function modeIs(level: Level, group: string, mode: string): string {
  const spread = `self.scheduling.${level}.spread.${group}`;
  return `((has(${spread}) && has(${spread}.mode)) ? ${spread}.mode : 'Disabled') == '${mode}'`;
}

function spreadRules(level: Level, mode: string, action: string): ValidationRule[] {
  const tests = spreadsAt[level].map((group) => modeIs(level, group, mode));
  const pairs = tests.flatMap((first, index) => tests.slice(index + 1).map((second) => `${first} && ${second}`));
  const anyPair = pairs.length === 1 ? pairs.join('') : pairs.map((pair) => `(${pair})`).join(' || ');
  const groups = spreadsAt[level].join(', ');
  const constraints = 'scheduling.topologySpreadConstraints';
  return [
    {
      rule: `${unlessSet(`scheduling.${level}.spread`)} || !( ${anyPair} )`,
      message: `make only one of ${groups} ${mode} in scheduling.${level}.spread; a pod cannot have the same constraint twice`,
    },
    {
      rule: [
        unlessSet(constraints),
        `!self.${constraints}.exists(c, c.topologyKey == '${topologyKeys[level]}' && c.whenUnsatisfiable == '${action}')`,
        unlessSet(`${level}.spread`, 'self.scheduling'),
        `!( ${tests.join(' || ')} )`,
      ].join(' || '),
      message: `${mode} in scheduling.${level}.spread already gives a ${action} constraint on ${topologyKeys[level]}; drop that mode or your own constraint`,
    },
  ];
}

export function schedulingRules(): ValidationRule[] {
  const pinning = 'scheduling.zone.pinning';
  const noZoneSpread = spreadsAt.zone.map((group) => modeIs('zone', group, 'Disabled')).join(' && ');
  return [
    ...(['node', 'zone'] as const).flatMap((level) => [
      ...spreadRules(level, 'Required', 'DoNotSchedule'),
      ...spreadRules(level, 'Preferred', 'ScheduleAnyway'),
    ]),
    {
      rule: `${unlessSet(pinning)} || !has(self.scheduling.zone.spread) || ( ${noZoneSpread} )`,
      message: 'pinned pods cannot also be spread over zones; drop scheduling.zone.pinning or scheduling.zone.spread',
    },
    {
      rule: `${unlessSet(pinning, 'oldSelf')} || ${unlessSet(pinning)} || self.${pinning}.zones == oldSelf.${pinning}.zones`,
      message: 'the pinned zones cannot change in one step; apply without scheduling.zone.pinning first',
    },
    {
      rule: `${unlessSet(pinning)} || !has(self.scheduling.nodeSelector) || !('${topologyKeys.zone}' in self.scheduling.nodeSelector)`,
      message: `pinning chooses the zone; drop ${topologyKeys.zone} from scheduling.nodeSelector`,
    },
  ];
}

export function persistenceRules(): ValidationRule[] {
  const unlessBoth = '!has(self.persistence) || !has(oldSelf.persistence)';
  const [now, before] = ['self.persistence.storageClassName', 'oldSelf.persistence.storageClassName'];
  return [
    {
      rule: "!(has(self.persistence) && self.workloadType == 'Deployment')",
      message: 'a Deployment gets no volume; drop persistence or workloadType',
    },
    { rule: '!has(oldSelf.persistence) || has(self.persistence)', message: 'persistence has to stay once it is on' },
    { rule: 'has(oldSelf.persistence) || !has(self.persistence)', message: 'only a new resource can gain persistence' },
    {
      rule: `${unlessBoth} || quantity(self.persistence.size).compareTo(quantity(oldSelf.persistence.size)) >= 0`,
      message: 'a volume cannot shrink',
    },
    {
      rule: `${unlessBoth} || ((!has(${now}) && !has(${before})) || (has(${now}) && has(${before}) && ${now} == ${before}))`,
      message: 'a volume cannot move to another storage class',
    },
  ];
}
