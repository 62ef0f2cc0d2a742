-- Runs in the Job's private server. Keys and values never pass through the shell, so any bytes are safe.
local call, spare = server.call, ARGV[1]
local batch_bytes = 8 * 1024 * 1024

-- Queues each key for the primary that has its slot now. A key outside the snapshot's own slots was out of every
-- client's reach, and must not replace the real one. Gives `PRIMARY DATABASE KEYS MEMORY LARGEST_DUMP` for each queue.
local function sort(own_slots, primaries_slots, measures_dumps)
  local slot_of, is_own, primary_of = slot_function(), owners_of(own_slots), owners_of(primaries_slots)
  local queues, lines = {}, {}
  for database in string.gmatch(call('INFO', 'keyspace'), 'db(%d+):') do
    local cursor = '0'
    repeat
      call('SELECT', database)
      local page = call('SCAN', cursor, 'COUNT', 1000)
      cursor = page[1]
      for _, key in ipairs(page[2]) do
        local slot = slot_of(key)
        if is_own[slot] then
          local name = primary_of[slot] .. ' ' .. database
          local queue = queues[name] or { keys = 0, memory = 0, largest = 0 }
          queues[name] = queue
          call('SELECT', database)
          queue.memory = queue.memory + (call('MEMORY', 'USAGE', key, 'SAMPLES', 0) or 0)
          if measures_dumps == 'yes' then queue.largest = math.max(queue.largest, #(call('DUMP', key) or '')) end
          call('SELECT', spare)
          queue.keys = queue.keys + call('SADD', name, key)
        end
      end
    until cursor == '0'
  end
  for name, queue in pairs(queues) do
    table.insert(lines, table.concat({ name, whole(queue.keys), whole(queue.memory), whole(queue.largest) }, ' ') .. '\n')
  end
  return table.concat(lines)
end

local function bulk(text)
  return '$' .. #text .. '\r\n' .. text .. '\r\n'
end

-- Takes keys off a queue, and gives the commands that restore them; nothing once it is empty.
local function take(primary, database)
  local commands, bytes = {}, 0
  local head, tail = '*6\r\n' .. bulk('RESTORE'), bulk('ABSTTL') .. bulk('REPLACE')
  while bytes < batch_bytes do
    call('SELECT', spare)
    local key = call('SPOP', primary .. ' ' .. database)
    if not key then break end
    call('SELECT', database)
    local dump = call('DUMP', key)
    if dump then
      local expiry = math.min(math.max(call('PEXPIRETIME', key), 0), end_of_time)
      table.insert(commands, head .. bulk(key) .. bulk(whole(expiry)) .. bulk(dump) .. tail)
      bytes = bytes + #commands[#commands]
    end
  end
  call('SELECT', spare)
  call('INCRBY', 'taken', #commands)
  return table.concat(commands)
end

return ({ sort = sort, take = take })[ARGV[2]](unpack(ARGV, 3))
