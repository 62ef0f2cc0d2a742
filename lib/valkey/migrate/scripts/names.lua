-- Goes before both sides' scripts. A key's name passes through the shell only in valkey-cli's escaped form.
local call = redis.call
local letters = { n = '\n', r = '\r', t = '\t', a = '\a', b = '\b' }

local function escaped(key)
  return (string.gsub(key, '[^ !#-Z^-~]', function(byte)
    if byte == '[' or byte == ']' then return byte end
    return string.format('\\x%02x', string.byte(byte))
  end))
end

local function unescaped(text)
  return (string.gsub(text, '\\(.)(%x?%x?)', function(letter, digits)
    return letter == 'x' and string.char(tonumber(digits, 16)) or letters[letter] .. digits
  end))
end

local function milliseconds()
  local time = call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- Gives `send` the items in parts that fit the stack, and joins its replies.
local function in_parts(list, send)
  local replies = {}
  for first = 1, #list, 1000 do
    local reply = send(unpack(list, first, math.min(first + 999, #list)))
    if type(reply) == 'table' then
      if #list <= 1000 then return reply end
      for index = 1, #reply do replies[#replies + 1] = reply[index] end
    end
  end
  return replies
end

local function field_expiries(key, fields)
  return in_parts(fields, function(...) return call('HPEXPIRETIME', key, 'FIELDS', select('#', ...), ...) end)
end

-- Every second item of a list, from `first` on.
local function column(list, first)
  local items = {}
  for index = first, #list, 2 do items[#items + 1] = list[index] end
  return items
end

local function named(list)
  local fields = {}
  for index = 1, #list, 2 do fields[list[index]] = list[index + 1] end
  return fields
end
