-- Reads values with ordinary commands, which mean the same in every version; dumps and snapshots do not.
-- A large value is read in pieces, so that the source is never held up for long.
local server_info = call('INFO', 'server')
local piece_bytes, piece_items = 256 * 1024, 1000

local function release(name)
  local major, minor = string.match(server_info, name .. '_version:(%d+)%.(%d+)')
  return major and major * 100 + minor or 0
end

local has_field_expiry = release('redis') >= 704 or release('valkey') >= 900
local has_expiry_time = release('redis') >= 700

local function expiry_of(key)
  if has_expiry_time then return call('PEXPIRETIME', key) end
  -- What is left and the clock must be read within one millisecond.
  while true do
    local now, left = milliseconds(), call('PTTL', key)
    if left < 0 then return left end
    if milliseconds() == now then return now + left end
  end
end

local function unless_zero(cursor)
  return cursor ~= '0' and cursor
end

local function read_groups(key, first, last)
  local groups = {}
  for index, reply in ipairs(call('XINFO', 'GROUPS', key)) do
    local group = named(reply)
    local pending, now = call('XPENDING', key, group.name, first, last, 2 ^ 31 - 1), milliseconds()
    -- An entry that was given back has no idle time.
    for _, entry in ipairs(pending) do entry[3] = entry[3] < 0 and 0 or now - entry[3] end
    local consumers = {}
    for number, consumer in ipairs(last == '+' and call('XINFO', 'CONSUMERS', key, group.name) or {}) do
      consumers[number] = named(consumer).name
    end
    groups[index] = { group.name, group['last-delivered-id'], group['entries-read'] or -1, pending, consumers }
  end
  return groups
end

-- Each takes a position, which is '0' at the start, and gives a piece, its number of items and the next position.
local readers = {}

function readers.string(key, at)
  local piece = call('GETRANGE', key, at, at + piece_bytes - 1)
  return piece, 0, #piece == piece_bytes and at + piece_bytes
end

function readers.list(key, at, count)
  local items = call('LRANGE', key, at, at + count - 1)
  return items, #items, #items == count and at + count
end

function readers.zset(key, at, count)
  local items = call('ZRANGE', key, at, at + count - 1, 'WITHSCORES')
  return items, #items, #items == 2 * count and at + count
end

function readers.set(key, at, count)
  local page = call('SSCAN', key, at, 'COUNT', count)
  return page[2], #page[2], unless_zero(page[1])
end

function readers.hash(key, at, count)
  local page = call('HSCAN', key, at, 'COUNT', count)
  local expiries = has_field_expiry and field_expiries(key, column(page[2], 1)) or {}
  return { page[2], expiries }, #page[2], unless_zero(page[1])
end

function readers.stream(key, at, count)
  local stream, first = named(call('XINFO', 'STREAM', key)), at == '0' and '-' or '(' .. at
  local entries, last_id = call('XRANGE', key, first, '+', 'COUNT', count), stream['last-generated-id']
  local last = #entries == count and entries[count][1] ~= last_id and entries[count][1]
  local groups, items = read_groups(key, first, last or '+'), 10 + 4 * #entries
  for _, group in ipairs(groups) do items = items + 4 * #group[4] end
  local counters = { last_id, stream['entries-added'] or false, stream['max-deleted-entry-id'] or '0-0' }
  return { entries, groups, counters }, items, last
end

local length_commands = { list = 'LLEN', zset = 'ZCARD', set = 'SCARD', hash = 'HLEN', stream = 'XLEN' }

-- Gives a piece, its items, about how many bytes it has, and the next position.
local function read_piece(key, kind, at)
  if kind == 'string' then
    local piece, items, next_at = readers.string(key, at)
    return piece, items, #piece, next_at
  end
  local bytes, count = call('MEMORY', 'USAGE', key) or 0, piece_items
  if bytes > piece_bytes then
    local item_bytes = bytes / math.max(1, call(length_commands[kind], key))
    count = math.max(1, math.min(piece_items, math.floor(piece_bytes / item_bytes)))
    bytes = count * item_bytes
  end
  local piece, items, next_at = readers[kind](key, at, count)
  return piece, items, bytes, next_at
end
