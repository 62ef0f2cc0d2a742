-- Gives the checks of the servers each new password, without a reload. proxy.sh writes the file.
local path = '/run/valkey/login.map'

core.register_task(function()
  local taken
  while true do
    local file = io.open(path)
    local login = file and file:read('a'):match('^login (%x+)')
    if file then file:close() end
    if login and login ~= taken then
      core.set_map(path, 'login', login)
      taken = login
    end
    core.sleep(3)
  end
end)
