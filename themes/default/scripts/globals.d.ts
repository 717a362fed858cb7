// The build joins these scripts into one function, after these two constants.

/** The site's strings, by dotted key. */
declare const WORDS: Record<string, string>;
/** Each checker's path from the top of the site, by module. */
declare const CHECKERS: Record<string, string>;

interface HTMLScriptElement {
  /** What a data script leaves on its own element. */
  payload?: unknown;
}
