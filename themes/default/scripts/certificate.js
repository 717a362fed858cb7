// The certificate: its name, its date, and printing it alone.

/**
 * @param {boolean} isEarned
 * @returns {void}
 */
function showCertificate(isEarned) {
  for (const part of all("[data-when]")) {
    const isForEarned = part.dataset.when === "earned";
    part.hidden = isForEarned !== isEarned;
  }
  const field = document.querySelector("input[name='learner']");
  if (!(field instanceof HTMLInputElement)) return;
  if (field !== document.activeElement) field.value = learnerName();
  document.querySelector(".certificate-name")?.replaceChildren(field.value);
}

/**
 * @param {HTMLElement} award
 * @returns {void}
 */
function connectCertificate(award) {
  const root = document.documentElement;
  const field = award.querySelector("input");
  field?.addEventListener("input", () => {
    writeRecord(NAME_KEY, { name: field.value });
    showCertificate(true);
  });
  award.querySelector("[data-print]")?.addEventListener("click", () => {
    root.classList.add("only-certificate");
    print();
  });
  addEventListener("afterprint", () => root.classList.remove("only-certificate"));
  const today = new Date();
  try {
    award.querySelector("time")?.append(today.toLocaleDateString(root.lang, { dateStyle: "long" }));
  } catch {
    // The browser does not accept the site's language tag.
    award.querySelector("time")?.append(today.toLocaleDateString());
  }
}
