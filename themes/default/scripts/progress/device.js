// Where progress is kept: in this browser, or in the learning platform that has launched the page.

/**
 * @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem">} Store Its own keys are the records'.
 */

/** @returns {Store | undefined} */
function platformStore() {
  try {
    return parent.puzzlepressStore;
  } catch {
    // The page is in another site's frame.
    return undefined;
  }
}

/** @returns {Store} It throws where the browser allows none. */
function deviceStore() {
  return platformStore() ?? localStorage;
}

// From disk, Firefox keeps storage apart for each page.
if (location.protocol === "file:" && "mozInnerScreenX" in window) {
  loadPayload("assets/store.js").catch(() => {});
}
