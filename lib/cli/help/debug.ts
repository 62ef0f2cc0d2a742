export const debugHelp = `
Standard output gets an entry for VS Code's launch.json, and standard error gets
the command for a terminal client. Ctrl-C removes the breakpoints and detaches.
It exits with 0 after a clean detach, 1 on a failure and 2 on a wrong call.

Pod Security:
  dlv and gdb attach from an ephemeral container, as root with SYS_PTRACE, KILL
  and DAC_OVERRIDE. With --same-user they run as the program's user with no
  capabilities, which the restricted level admits. The pod must then say who
  that user is, and the node's kernel.yama.ptrace_scope must be 0 or absent;
  Ubuntu sets 1. The other profiles only forward a port that the program has
  opened, so they work at every level.

Limits:
  - Delve must support the program's version of Go.
  - If the command is killed or loses the cluster, the debugger detaches by
    itself within 60 seconds. Delve then removes its breakpoints. gdbserver does
    not, and the program dies at the next one. Ctrl-C is safe.
  - gdbserver listens on all of the pod's addresses, so it starts only when your
    gdb connects, and takes one connection. Delve listens on the pod's loopback,
    and takes any number.`;
