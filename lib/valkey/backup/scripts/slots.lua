-- Goes before a script that sorts keys by their slots.

-- The largest expiry time that a Lua number can hold and a server takes.
local end_of_time = 2 ^ 63 - 1024

local function whole(number)
  return string.format('%.0f', number)
end

-- For each byte, its CRC16 when 0 to 7 more bytes follow.
local function remainder_tables()
  local tables = { {}, {}, {}, {}, {}, {}, {}, {} }
  for byte = 0, 255 do
    local crc = byte * 256
    for _ = 1, 8 do
      crc = crc >= 0x8000 and bit.bxor(crc * 2, 0x11021) or crc * 2
    end
    tables[1][byte] = crc
  end
  for index = 2, 8 do
    for byte, crc in pairs(tables[index - 1]) do
      tables[index][byte] = bit.bxor(crc % 256 * 256, tables[1][bit.rshift(crc, 8)])
    end
  end
  return unpack(tables)
end

-- Calls are what takes time in Lua, so this takes eight bytes at once. Zeros in front leave a CRC as it is.
local function slot_function()
  local t0, t1, t2, t3, t4, t5, t6, t7 = remainder_tables()
  local find, bytes, xor, zeros = string.find, string.byte, bit.bxor, {}
  for length = 0, 7 do zeros[length] = string.rep('\0', -length % 8) end
  return function(key)
    local open = find(key, '{', 1, true)
    local close = open and find(key, '}', open + 1, true)
    if close and close > open + 1 then key = string.sub(key, open + 1, close - 1) end
    key = zeros[#key % 8] .. key
    local crc = 0
    for index = 1, #key, 8 do
      local low, a, b, c, d, e, f, g, h = crc % 256, bytes(key, index, index + 7)
      crc = xor(t7[(crc - low) / 256], t6[low], t7[a], t6[b], t5[c], t4[d], t3[e], t2[f], t1[g], t0[h])
    end
    return crc % 16384
  end
end

-- For each slot, the number of the line that lists it.
local function owners_of(lines)
  local owners, number = {}, 0
  for line in string.gmatch(lines, '[^\n]+') do
    number = number + 1
    for first, last in string.gmatch(line, '(%d+)-?(%d*)') do
      for slot = tonumber(first), tonumber(last) or tonumber(first) do owners[slot] = number end
    end
  end
  return owners
end
