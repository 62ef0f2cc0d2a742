export type { DebuggerName, DebugProfile } from './profiles';
export type {
  DebugSubject,
  DirectSquashProps,
  EphemeralSquashProps,
  OperatorSquashProps,
  SquashDebuggerProps,
  SquashWorkloadProps,
} from './props';
export { SquashDebugger } from './squash-debugger';
