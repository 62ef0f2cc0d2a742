export type { SquashDebuggerProps } from './props';
export { SquashDebugger } from './squash-debugger';
