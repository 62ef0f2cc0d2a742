import { createHash } from 'node:crypto';
import type Valkey from 'iovalkey';

// Each primary gets the same script, and takes the keys of its own slots.
const fillScript = `
local call, far = server.call, 4102444800000
local makers = {
  function(key, n) call('SET', key, 'text\\0\\r\\n\\255' .. n) end,
  function(key, n) call('INCRBY', key, n) end,
  function(key, n) call('RPUSH', key, n, 'b', '', 'b') end,
  function(key, n) call('SADD', key, n, 'member') end,
  function(key, n) call('ZADD', key, n / 7, 'a', '-inf', 'b') end,
  function(key, n) call('HSET', key, 'a', n, '\\0', 'b') end,
  function(key, n) call('HSET', key, 'a', n, 'b', 2) call('HPEXPIREAT', key, far + n, 'FIELDS', 1, 'a') end,
  function(key, n)
    for entry = 1, 3 do call('XADD', key, n .. '-' .. entry, 'field', entry) end
    call('XGROUP', 'CREATE', key, 'readers', 0)
    call('XREADGROUP', 'GROUP', 'readers', 'one', 'COUNT', 2, 'STREAMS', key, '>')
  end,
  function(key, n) call('PFADD', key, n, 'a') end,
  function(key, n) call('GEOADD', key, n % 180, 45, 'place') end,
}
local names = { 'key:%s', 'a "b" \\r\\n%s', '\\0\\255%s', '{%s}tag', 'x{}{%s}', '}{a{%s}}', '{%s' }
for n = tonumber(ARGV[1]), tonumber(ARGV[2]) do
  local key = string.gsub(names[n % #names + 1], '%%s', n)
  if type(server.pcall('EXISTS', key)) == 'number' then
    makers[n % #makers + 1](key, n)
    if n % 3 == 0 then call('PEXPIREAT', key, far + n) end
  end
end`;

const readScript = `
local call = server.call
local function sorted(list) table.sort(list) return list end
local readers = {
  string = function(key) return call('GET', key) end,
  list = function(key) return call('LRANGE', key, 0, -1) end,
  set = function(key) return sorted(call('SMEMBERS', key)) end,
  zset = function(key) return call('ZRANGE', key, 0, -1, 'WITHSCORES') end,
  stream = function(key) return call('XINFO', 'STREAM', key, 'FULL') end,
  hash = function(key)
    local fields = sorted(call('HKEYS', key))
    for index, field in ipairs(fields) do
      fields[index] = { field, call('HGET', key, field), call('HPEXPIRETIME', key, 'FIELDS', 1, field) }
    end
    return fields
  end,
}
local page, lines = call('SCAN', ARGV[1], 'COUNT', 1000), {}
for index, key in ipairs(page[2]) do
  local kind = call('TYPE', key).ok
  lines[index] = server.sha1hex(cmsgpack.pack(key, kind, call('PEXPIRETIME', key), readers[kind](key)))
end
return { page[1], lines }`;

const library = "#!lua name=greetings\nserver.register_function('greet', function() return 'hello' end)";

/** Keys of every type with binary names and hash tags, a third of them with expiry, and a function. */
export async function fill(primaries: Valkey[], count: number) {
  for (const client of primaries) {
    await client.call('FUNCTION', 'LOAD', 'REPLACE', library);
    for (let first = 1; first <= count; first += 1000) {
      await client.eval(fillScript, 0, first, Math.min(first + 999, count));
    }
  }
}

export async function wipe(primaries: Valkey[]) {
  for (const client of primaries) await Promise.all([client.flushall(), client.call('FUNCTION', 'FLUSH')]);
}

/** What a client can see of the selected database, whichever shard holds it. Values are read by type, not as dumps. */
export async function contentOf(primaries: Valkey[]) {
  const keys = new Set<string>();
  const functions = new Set<string>();
  for (const client of primaries) {
    functions.add(JSON.stringify(await client.call('FUNCTION', 'LIST', 'WITHCODE')));
    let cursor = '0';
    do {
      const [next, lines] = (await client.eval(readScript, 0, cursor)) as [string, string[]];
      for (const line of lines) keys.add(line);
      cursor = next;
    } while (cursor !== '0');
  }
  const digest = createHash('sha256')
    .update([...keys].sort().join())
    .digest('hex');
  return { keys: keys.size, digest, functions: [...functions] };
}
