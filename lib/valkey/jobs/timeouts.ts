export const defaultTimeoutSeconds = 3600;

/** A step outlasts its Job, so that the Job's own failure is what gets reported. */
export const stepMarginSeconds = 60;
