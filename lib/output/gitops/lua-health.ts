import type { Health, HealthTest } from '../../plan/health-check';

function literal(value: string | number | boolean): string {
  if (typeof value !== 'string') return String(value);
  return `"${value.replace(/["\\]|[^ -~\u0080-\uffff]/g, (character) => `\\${String(character.charCodeAt(0)).padStart(3, '0')}`)}"`;
}

function expressionOf(test: HealthTest): string {
  if ('condition' in test) return `holds(${literal(test.condition)}, ${literal(test.status ?? 'True')})`;
  return `field({${test.field.split('.').map(literal).join(', ')}}) == ${literal(test.equals)}`;
}

function describe(test: HealthTest): string {
  return 'condition' in test
    ? `${test.condition} is ${test.status ?? 'True'}`
    : `${test.field} is ${String(test.equals)}`;
}

// Argo CD loads none of Lua's string library unless it is told to.
const helpers = `local function field(path)
  local value = obj
  for _, key in ipairs(path) do
    if type(value) ~= "table" then return nil end
    value = value[key]
  end
  return value
end
local function isStale(observed)
  if type(observed) == "string" then observed = tonumber(observed, 10) end
  return type(observed) == "number" and observed < (field({"metadata", "generation"}) or 0)
end
local function holds(kind, status)
  local conditions = field({"status", "conditions"})
  for _, condition in ipairs(type(conditions) == "table" and conditions or {}) do
    if type(condition) == "table" and condition.type == kind then
      return condition.status == status and not isStale(condition.observedGeneration)
    end
  end
  return false
end`;

function returnIf(condition: string, status: string, message: string): string {
  return `if ${condition} then\n  return {status = "${status}", message = ${literal(message)}}\nend`;
}

/** A health check as Argo CD runs it: a script that reads `obj`. */
export function luaHealthCheck({ ready, failed = [] }: Health): string {
  return [
    helpers,
    returnIf(
      'isStale(field({"status", "observedGeneration"}))',
      'Progressing',
      'the operator has not seen the last change',
    ),
    ...failed.map((test) => returnIf(expressionOf(test), 'Degraded', describe(test))),
    ...ready.map((test) => returnIf(`not (${expressionOf(test)})`, 'Progressing', `waiting until ${describe(test)}`)),
    'return {status = "Healthy"}\n',
  ].join('\n');
}
