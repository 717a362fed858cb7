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
  const time = document.querySelector(".award time");
  if (isEarned && time) {
    const day = new Date(certificateTime());
    try {
      time.textContent = day.toLocaleDateString(document.documentElement.lang, {
        dateStyle: "long",
      });
    } catch {
      // The browser does not accept the site's language tag.
      time.textContent = day.toLocaleDateString();
    }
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
    showPlaying();
  });
  award.querySelector("[data-print]")?.addEventListener("click", () => {
    root.classList.add("only-certificate");
    print();
  });
  addEventListener("afterprint", () => root.classList.remove("only-certificate"));
}
