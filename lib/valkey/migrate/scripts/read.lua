-- Runs on a primary of the source, and only reads.
local job, mark, own_slots, primaries_slots, database = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5]
local largest_value, has_large_strings, input = tonumber(ARGV[6]), ARGV[7] == 'true', ARGV[8]
-- One call holds up the source's clients for as long as it takes to read this much.
local batch_items, batch_bytes = 10000, math.min(4 * 1024 * 1024, largest_value / 4)
local page_keys, small_key, large_string = 250, 256, 16 * 1024

if not string.find(mark, string.match(server_info, 'run_id:(%x+)'), 1, true) then
  return redis.error_reply('it has restarted, or its address leads to another server now')
end
if database ~= '0' then call('SELECT', database) end

local is_cluster = string.find(server_info, '_mode:cluster', 1, true)
local primaries = select(2, string.gsub(primaries_slots, '[^\n]+', ''))
local has_expiring = not string.find(call('INFO', 'keyspace'), 'db' .. database .. ':keys=%d+,expires=0[,\r]')

-- The number of the target's primary for a key, or nothing for one that is not this server's to give.
local function route() return 1 end
if is_cluster or primaries > 1 then
  local slot_of, primary_of = slot_function(), owners_of(primaries_slots)
  local is_own = is_cluster and owners_of(own_slots) or primary_of
  route = function(key)
    local slot = slot_of(key)
    return is_own[slot] and primary_of[slot]
  end
end

local refused, items, bytes = {}, 0, 0

local function refuse(key, why)
  table.insert(refused, database .. ' "' .. escaped(key) .. '" (' .. why .. ')\n')
end

local function is_full() return items >= batch_items or bytes >= batch_bytes end

local function scan(visit)
  local cursor = input
  repeat
    local page = call('SCAN', cursor, 'COUNT', page_keys)
    if #page[2] > 0 then visit(page[2], cursor) end
    cursor, items = page[1], items + 10
  until cursor == '0' or is_full()
  return cursor
end

-- The key's type, unless it cannot move.
local function kind_of(key)
  local kind = call('TYPE', key).ok
  if readers[kind] or kind == 'none' then return kind end
  refuse(key, 'its type is ' .. kind)
end

local function is_too_long(key)
  local length = call('STRLEN', key)
  if length > largest_value then refuse(key, whole(length) .. " bytes are over the target's proto-max-bulk-len") end
  return length > largest_value
end

-- XADD takes all of an entry's fields at once, and Lua can pass only so many.
local function is_too_wide(key, entries)
  for _, entry in ipairs(entries) do
    if #entry[2] > 7000 then
      refuse(key, 'an entry has over 3500 fields')
      return true
    end
  end
end

-- The bytes that a key takes, or 0 if it cannot move.
local function usage_of(key, is_string)
  local usage = redis.pcall('MEMORY', 'USAGE', key) or 0
  if type(usage) == 'table' then
    if route(key) then error(usage.err, 0) end
    refuse(key, "it lies outside its server's slots")
    return 0
  end
  local kind = is_string and 'string' or kind_of(key)
  if usage <= large_string or not kind then return kind and usage or 0 end
  if kind == 'string' then
    has_large_strings = true
    if is_too_long(key) then return 0 end
  end
  -- A stream's entries are mostly alike, and the copy looks at each.
  return kind == 'stream' and is_too_wide(key, call('XRANGE', key, '-', '+', 'COUNT', 1)) and 0 or usage
end

-- Gives `CURSOR KEYS HAS_LARGE_STRINGS MEMORY…` with the memory for each primary, and a line for each key that cannot move.
local function inspect()
  local memory, keys = {}, 0
  for primary = 1, primaries do memory[primary] = 0 end
  local function add(key, usage)
    local primary = route(key) or 1
    memory[primary] = memory[primary] + usage
  end
  local cursor = scan(function(page, at)
    -- The page's strings, in its order. That is much quicker than a question for each key.
    local strings, next_string, small = call('SCAN', at, 'COUNT', page_keys, 'TYPE', 'string')[2], 1, 0
    for _, key in ipairs(page) do
      local is_string = key == strings[next_string]
      if is_string then next_string = next_string + 1 end
      local usage = usage_of(key, is_string)
      if usage > small_key then add(key, usage) else small = small + usage end
    end
    -- One key stands for the page's small ones. Over many pages that evens out.
    add(page[math.ceil(#page / 2)], small)
    keys, items = keys + #page, items + #page / 2
  end)
  for primary = 1, primaries do memory[primary] = whole(memory[primary]) end
  return table.concat({ cursor, keys, tostring(has_large_strings), unpack(memory) }, ' ') .. '\n' .. table.concat(refused)
end

-- For each primary: short strings as names and values in turn, their expiry by name's index, and pieces of all else.
local batches, unfinished, finished = {}, {}, 0

local function batch_of(primary)
  batches[primary] = batches[primary] or { {}, {}, {} }
  return batches[primary]
end

local function add_string(primary, key, value)
  local batch = batches[primary] or batch_of(primary)
  local strings, expiry = batch[1], has_expiring and expiry_of(key) or -1
  local index = #strings + 1
  strings[index], strings[index + 1] = key, value
  if expiry >= 0 then table.insert(batch[2], { index, expiry }) end
  items, bytes, finished = items + 1, bytes + #key + #value, finished + 1
end

-- `position` is 0, or TYPE:POSITION for a value that is partly sent. What does not fit is left for the next call.
local function add_key(key, position)
  local primary = route(key)
  if not primary then return end
  if not is_full() then
    local kind = kind_of(key) or 'none'
    local pieces, at = batch_of(primary)[3], string.match(position, '^' .. kind .. ':(.*)') or '0'
    repeat
      local piece, count, size, next_at = false, 0, 0, false
      if kind ~= 'none' then piece, count, size, next_at = read_piece(key, kind, at) end
      if kind == 'string' and at == '0' then
        if not next_at then return add_string(primary, key, piece) end
        if is_too_long(key) then kind, piece, next_at = 'none', false, false end
      end
      if kind == 'stream' and is_too_wide(key, piece[1]) then kind, piece, next_at, at = 'none', false, false, '0' end
      local expiry = not next_at and (has_expiring and expiry_of(key) or -1)
      table.insert(pieces, { key, kind, piece, at == '0', expiry })
      items, bytes = items + 2 + count / 4, bytes + #key + size
      at = type(next_at) == 'number' and whole(next_at) or next_at
    until not at or is_full()
    if not at then
      finished = finished + 1
      return
    end
    position = kind .. ':' .. at
  end
  table.insert(unfinished, position .. ' ' .. escaped(key) .. '\n')
end

-- Gives `CURSOR KEYS SIZE…` and then parts of those sizes: the unfinished keys, the refused ones, and each primary's batch.
local function packed(cursor)
  local parts, sizes = { table.concat(unfinished), table.concat(refused) }, {}
  for primary = 1, primaries do parts[primary + 2] = batches[primary] and cmsgpack.pack(batches[primary]) or '' end
  for index, part in ipairs(parts) do sizes[index] = whole(#part) end
  return cursor .. ' ' .. finished .. ' ' .. table.concat(sizes, ' ') .. '\n' .. table.concat(parts)
end

local function read_next()
  -- SCAN may give a key twice, and the pieces of two readings must not mix.
  local seen = {}
  return packed(scan(function(page)
    local values = not (is_cluster or has_large_strings) and in_parts(page, function(...) return call('MGET', ...) end) or {}
    for index, key in ipairs(page) do
      if values[index] and not is_full() then
        add_string(route(key), key, values[index])
      elseif not seen[key] then
        seen[key] = true
        add_key(key, '0')
      end
    end
  end))
end

local function read_listed()
  for position, name in string.gmatch(input, '(%S+) ([^\n]*)\n') do add_key(unescaped(name), position) end
  return packed('0')
end

local function each_write_command(commands, visit)
  for _, command in ipairs(commands) do
    local flags = {}
    for _, flag in ipairs(command[3]) do flags[flag.ok] = true end
    if flags.write then visit(command, flags) end
    each_write_command(command[10] or {}, visit)
  end
end

-- Gives `NAME FIRST LAST STEP` for each command that writes to keys at fixed places.
local function key_places()
  local lines = {}
  each_write_command(call('COMMAND'), function(command, flags)
    if flags.movablekeys or command[4] == 0 then return end
    table.insert(lines, table.concat({ command[1], command[4], command[5], command[6] }, ' ') .. '\n')
  end)
  return table.concat(lines)
end

-- Gives `CALLS CHANGES`. A write changes both; an idle BLPOP changes only the first, and a save only the second.
local function writes()
  local calls, total = {}, 0
  for name, count in string.gmatch(call('INFO', 'commandstats'), 'cmdstat_(%S-):calls=(%d+)') do calls[name] = count end
  each_write_command(call('COMMAND'), function(command) total = total + (calls[command[1]] or 0) end)
  local saves = call('INFO', 'persistence')
  local changes = string.match(saves, 'rdb_changes_since_last_save:(%d+)') .. '-' .. string.match(saves, 'rdb_last_save_time:(%d+)')
  return whole(total) .. ' ' .. changes .. '\n'
end

return ({ inspect = inspect, next = read_next, listed = read_listed, places = key_places, writes = writes })[job]()
