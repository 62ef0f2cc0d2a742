-- Runs on a primary of the target. Writes a batch of read.lua, and reads each value back to compare it.
local database, is_sharded, batch = ARGV[1], ARGV[2] == 'true', cmsgpack.unpack(ARGV[3])
if database ~= '0' then call('SELECT', database) end

local current

local function confirm(is_equal, what)
  if not is_equal then error('the target gives back another ' .. what, 0) end
end

local function are_equal(one, other) return cmsgpack.pack(one) == cmsgpack.pack(other) end

local function bounded(number) return whole(math.min(number, end_of_time)) end

local function confirm_expiry(found, time)
  confirm(found == math.min(time, end_of_time) or (found == -2 and time <= milliseconds()), 'expiry time')
end

local function expire(key, time)
  call('PEXPIREAT', key, bounded(time))
  confirm_expiry(call('PEXPIRETIME', key), time)
end

local function with_key(command, key, list)
  return in_parts(list, function(...) return call(command, key, ...) end)
end

local writers = { none = function() end }

function writers.string(key, piece)
  local length = call('APPEND', key, piece)
  confirm(piece == '' or call('GETRANGE', key, length - #piece, -1) == piece, 'string')
end

function writers.list(key, items)
  with_key('RPUSH', key, items)
  confirm(#items == 0 or are_equal(call('LRANGE', key, -#items, -1), items), 'list')
end

function writers.set(key, members)
  with_key('SADD', key, members)
  for _, found in ipairs(with_key('SMISMEMBER', key, members)) do confirm(found == 1, 'set') end
end

function writers.zset(key, items)
  local members = column(items, 1)
  for index = 1, #items, 2 do items[index], items[index + 1] = items[index + 1], items[index] end
  with_key('ZADD', key, items)
  for index, score in ipairs(with_key('ZMSCORE', key, members)) do
    confirm(score and tonumber(score) == tonumber(items[2 * index - 1]), 'score')
  end
end

function writers.hash(key, piece)
  local fields = column(piece[1], 1)
  with_key('HSET', key, piece[1])
  confirm(are_equal(with_key('HMGET', key, fields), column(piece[1], 2)), 'hash')
  for index, time in ipairs(piece[2]) do
    -- -2 is a field that expired as it was read.
    if time ~= -1 then
      call('HPEXPIREAT', key, whole(math.max(time, 1)), 'FIELDS', 1, fields[index])
      confirm_expiry(field_expiries(key, { fields[index] })[1], time)
    end
  end
end

local function sortable(id)
  return (string.gsub(id, '%d+', function(digits) return string.rep('0', 20 - #digits) .. digits end))
end

-- An entry can be pending after it has been deleted. It is added for long enough to be claimed; this gives those.
local function add_entries(key, entries, groups)
  local fields, ids, deleted = {}, {}, {}
  for index, entry in ipairs(entries) do fields[entry[1]], ids[index] = entry[2], entry[1] end
  for _, group in ipairs(groups) do
    for _, pending in ipairs(group[4]) do
      local id = pending[1]
      if not fields[id] then fields[id], ids[#ids + 1], deleted[#deleted + 1] = { '', '' }, id, id end
    end
  end
  if #deleted > 0 then table.sort(ids, function(one, other) return sortable(one) < sortable(other) end) end
  for _, id in ipairs(ids) do call('XADD', key, id, unpack(fields[id])) end
  return deleted
end

local function claim(key, group, pending)
  for _, entry in ipairs(pending) do
    local id, consumer, count = entry[1], entry[2], math.min(entry[4], end_of_time)
    call('XCLAIM', key, group, consumer, 0, id, 'TIME', whole(entry[3]), 'RETRYCOUNT', whole(count), 'FORCE', 'JUSTID')
    local found = call('XPENDING', key, group, id, id, 1)[1]
    confirm(found and found[2] == consumer and found[4] == count, 'pending entry')
  end
end

local function close_stream(key, groups, counters)
  local added = counters[2] or call('XLEN', key)
  call('XSETID', key, counters[1], 'ENTRIESADDED', whole(added), 'MAXDELETEDID', counters[3])
  local last_ids = {}
  for _, group in ipairs(groups) do
    call('XGROUP', 'SETID', key, group[1], group[2], 'ENTRIESREAD', whole(group[3]))
    for _, consumer in ipairs(group[5]) do call('XGROUP', 'CREATECONSUMER', key, group[1], consumer) end
  end
  for _, group in ipairs(call('XINFO', 'GROUPS', key)) do last_ids[named(group).name] = named(group)['last-delivered-id'] end
  for _, group in ipairs(groups) do confirm(last_ids[group[1]] == group[2], 'group') end
end

function writers.stream(key, piece, is_first, is_last)
  local entries, groups, known = piece[1], piece[2], {}
  if is_first then
    -- The only way to make a stream that has never had an entry.
    call('XGROUP', 'CREATE', key, 'opsynth', 0, 'MKSTREAM')
    call('XGROUP', 'DESTROY', key, 'opsynth')
  end
  local deleted = add_entries(key, entries, groups)
  for _, group in ipairs(call('XINFO', 'GROUPS', key)) do known[named(group).name] = true end
  for _, group in ipairs(groups) do
    if not known[group[1]] then call('XGROUP', 'CREATE', key, group[1], 0) end
    claim(key, group[1], group[4])
  end
  -- Unlike XDEL, trimming leaves no mark that XSETID cannot take back.
  if is_first and #deleted > 0 then call('XTRIM', key, entries[1] and 'MINID' or 'MAXLEN', entries[1] and entries[1][1] or 0) end
  with_key('XDEL', key, deleted)
  confirm(#entries == 0 or are_equal(call('XRANGE', key, entries[1][1], '+'), entries), 'stream')
  if is_last then close_stream(key, groups, piece[3]) end
end

local function write_strings(strings, expiries)
  if is_sharded then
    for index = 1, #strings, 2 do
      current = strings[index]
      call('SET', current, strings[index + 1])
      confirm(call('GET', current) == strings[index + 1], 'string')
    end
  else
    in_parts(strings, function(...) call('MSET', ...) end)
    for index, value in ipairs(in_parts(column(strings, 1), function(...) return call('MGET', ...) end)) do
      current = strings[2 * index - 1]
      confirm(value == strings[2 * index], 'string')
    end
  end
  for _, expiry in ipairs(expiries) do
    current = strings[expiry[1]]
    expire(current, expiry[2])
  end
end

local is_written, trouble = pcall(function()
  write_strings(batch[1], batch[2])
  for _, each in ipairs(batch[3]) do
    local key, kind, piece, is_first, expiry = unpack(each, 1, 5)
    current = key
    if is_first then call('UNLINK', key) end
    writers[kind](key, piece, is_first, expiry)
    if expiry and expiry >= 0 then expire(key, expiry) end
  end
end)
if is_written then return 'written' end
return (current and 'key "' .. escaped(current) .. '": ' or '') .. (type(trouble) == 'table' and trouble.err or trouble)
