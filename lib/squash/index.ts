export type { DebuggerName, DebugProfile } from './profiles';
export type * from './props';
export { SquashDebugger } from './squash-debugger';
