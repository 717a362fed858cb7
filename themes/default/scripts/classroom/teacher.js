// The teacher's page takes files and codes. It reads them here, and sends nothing anywhere.

/**
 * @param {File} file
 * @returns {Promise<string>} It is empty if the file cannot be read.
 */
async function textOfFile(file) {
  const MAX_BYTES = 2 << 20;
  if (file.size > MAX_BYTES) return "";
  // Unlike `text`, a reader goes by a byte-order mark.
  const reader = new FileReader();
  reader.readAsText(file);
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  return String(reader.result ?? "");
}

/**
 * @param {[string, string][]} sources Each with its name and its text.
 * @returns {{handed: Handed[], damaged: string[]}}
 */
function readSources(sources) {
  const handed = [];
  const damaged = [];
  for (const [source, text] of sources) {
    for (const [index, each] of readHanded(text).entries()) {
      const label = index === 0 ? source : `${source} ${index + 1}`;
      const name = each?.name.trim().replace(/\s+/g, " ").normalize() || `(${label})`;
      if (each) handed.push({ ...each, name });
      else damaged.push(label);
    }
  }
  return { handed, damaged };
}

/**
 * @param {HTMLElement} panel
 * @returns {void}
 */
function connectResults(panel) {
  const catalogue = /** @type {Promise<{lessons: Listing[]}>} */ (
    loadPayload(panel.dataset.catalogue ?? "")
  );
  const picker = /** @type {HTMLInputElement} */ (panel.querySelector("input"));
  const codes = /** @type {HTMLTextAreaElement} */ (panel.querySelector("textarea"));
  /** @type {[string, string][]} */
  const files = [];
  let showing = Promise.resolve();

  const show = async () => {
    /** @type {[string, string][]} */
    const pasted = codes.value.trim() ? [[say("classroom.pasted"), codes.value]] : [];
    const { handed, damaged } = readSources([...files, ...pasted]);
    const results = await judgeClass(handed, (await catalogue).lessons);
    const news = [say("classroom.learners", { count: results.learners.length })];
    news.push(...damaged.map((file) => say("classroom.damaged", { file })));
    if (results.strays > 0) news.push(say("classroom.strays", { count: results.strays }));
    all("[role=status]", panel)[0].replaceChildren(...news.map((line) => make("p", {}, line)));
    all(".tables", panel)[0].replaceChildren(...resultsAsElements(results));
  };
  const showInTurn = () => {
    showing = showing.then(show).catch(() => notify(say("page.no-checker")));
  };
  /** @type {(list: FileList | null | undefined) => Promise<void>} */
  const add = async (list) => {
    const added = [...(list ?? [])];
    const texts = await Promise.all(added.map(textOfFile));
    added.forEach((file, index) => files.push([file.name, texts[index]]));
    showInTurn();
  };

  picker.addEventListener("change", () => add(picker.files));
  codes.addEventListener("input", showInTurn);
  // A file that lands anywhere on the page would otherwise be opened in its place.
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    add(event.dataTransfer.files);
  });
}

all("[data-catalogue]").forEach(connectResults);
