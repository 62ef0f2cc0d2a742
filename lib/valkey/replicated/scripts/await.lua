-- Holds a new connection for up to ten seconds, until its backend has from one to `most` servers. Refusing it would
-- give a client one error for each attempt during a failover.
core.register_action('await', { 'tcp-req' }, function(txn, backend, most)
  for _ = 1, 200 do
    local count = txn.f:nbsrv(backend)
    if count >= 1 and count <= tonumber(most) then return end
    core.msleep(50)
  end
end, 2)

-- The proxies notice a change up to one check apart. So each holds new connections at once, but closes the open ones a
-- check later. A client that reconnects is then held by any proxy, and is not closed a second time.
core.event_sub({ 'SERVER_DOWN' }, function(_, event)
  if event.proxy_name ~= 'primary' then return end
  core.msleep(350)
  if not event.reference:get_stats().status:find('^UP') then event.reference:shut_sess() end
end)
