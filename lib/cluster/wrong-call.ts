/** A mistake in the command line, as opposed to a plan that has failed. */
export class WrongCall extends Error {}
