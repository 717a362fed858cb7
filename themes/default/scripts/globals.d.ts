// The build joins these scripts into one function, after these two constants.

/** The site's strings, by dotted key. */
declare const WORDS: Record<string, string>;
/** Each checker's path from the top of the site, by module. */
declare const CHECKERS: Record<string, string>;

interface HTMLScriptElement {
  /** What a data script leaves on its own element. */
  payload?: unknown;
}

interface Window {
  /** On the page that a learning platform launches: where the pages in its frame keep progress. */
  puzzlepressStore?: Store;
  /** A learning platform's, on some window above that page. */
  API?: Platform;
}
