/** What was thrown, in words. */
export const causeOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
