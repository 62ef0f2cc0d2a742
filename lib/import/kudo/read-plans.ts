import { suggestName } from '../../kubernetes/suggest';
import type { Phase, Plan, Step, Strategy } from '../../plan/model';
import { partName } from '../../bundle/check-plan-props';
import { extensionKey } from './format';
import type { KudoTask } from './read-tasks';
import type { Report } from './report';
import type { Source } from './source';

/** One task in one step. A template can tell these apart, so each is rendered on its own. */
export interface Use {
  readonly plan: string;
  readonly phase: string;
  readonly step: string;
  readonly name: string;
  readonly task: KudoTask;
}

export interface KudoPlans {
  readonly plans: ReadonlyMap<string, Plan>;
  /** The deploy plan's steps come first, in order. */
  readonly uses: ReadonlyMap<Step, readonly Use[]>;
}

export function readPlans(source: Source, tasks: ReadonlyMap<string, KudoTask>, report: Report): KudoPlans {
  const uses = new Map<Step, Use[]>();

  function strategyOf(part: Source): Strategy {
    const field = part.at('strategy');
    const strategy = field.text() ?? 'parallel';
    if (strategy !== 'serial' && strategy !== 'parallel') {
      report.warn(
        field.place,
        'kudo-strategy',
        `the strategy '${strategy}' acts as parallel; write serial or parallel`,
      );
    }
    return strategy === 'serial' ? 'serial' : 'parallel';
  }

  function named<Part>(list: Source, read: (name: string, item: Source) => Part): Part[] {
    const names = new Set<string>();
    return list.items().map((item) => {
      const name = item.at('name').requiredText();
      if (name !== '' && !partName.test(name)) item.at('name').fail(`use ${partName.description}`);
      else if (name !== '' && names.has(name)) item.at('name').fail('an earlier one has this name; rename one of them');
      names.add(name);
      return read(name, item);
    });
  }

  function readStep(at: Pick<Use, 'plan' | 'phase' | 'step'>, item: Source): Step {
    const fields = item.at('tasks').items();
    if (fields.length === 0) item.at('tasks').fail('give at least one');
    // The early layout has no Delete task.
    const deletes = item.at('delete').flag();
    const stepUses = fields.flatMap((field): Use[] => {
      const name = field.requiredText();
      const task = tasks.get(name) ?? field.fail(`there is no such task; ${suggestName(name, tasks.keys())}`);
      if (!task) return [];
      return [{ ...at, name, task: deletes && task.kind === 'apply' ? { ...task, kind: 'delete' } : task }];
    });
    const step = {
      name: at.step,
      tasks: stepUses.map(({ name }) => name),
      ...item.at(extensionKey).pick('timeoutSeconds'),
    };
    uses.set(step, stepUses);
    return step;
  }

  function readPlan(plan: string, item: Source): Plan {
    if (!partName.test(plan)) item.fail(`name the plan with ${partName.description}`);
    const phases = named(item.at('phases'), (phase, each): Phase => ({
      name: phase,
      strategy: strategyOf(each),
      steps: named(each.at('steps'), (step, field) => readStep({ plan, phase, step }, field)),
      ...each.at(extensionKey).pick('approval'),
    }));
    if (phases.length === 0 && plan !== 'deploy') item.at('phases').fail('give at least one');
    return { ...item.at(extensionKey).pick('description'), strategy: strategyOf(item), phases };
  }

  const entries = source.entries().sort(([left], [right]) => Number(right === 'deploy') - Number(left === 'deploy'));
  if (entries[0]?.[0] !== 'deploy') source.fail("a package needs a plan named 'deploy'; add one");
  return { plans: new Map(entries.map(([name, item]) => [name, readPlan(name, item)])), uses };
}
