-- Holds a new connection for up to ten seconds, until its backend has from one to `most` servers. Refusing it would
-- give a client one error for each attempt during a failover.
core.register_action('await', { 'tcp-req' }, function(txn, backend, most)
  for _ = 1, 200 do
    local count = txn.f:nbsrv(backend)
    if count >= 1 and count <= tonumber(most) then return end
    core.msleep(50)
  end
end, 2)
