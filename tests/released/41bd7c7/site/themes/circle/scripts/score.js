// A theme's own script. It shares the default scripts' names, and declares some plain ones itself.

const state = { moves: 0 };
const score = make("p", { className: "circle-score" });

function update() {
  const keys = all(".play[data-exercise]").map((play) => play.dataset.key);
  const done = keys.filter((key) => loadProgress(LESSON, key)?.done).length;
  const tally = say("mission.progress", { done, count: keys.length });
  score.textContent = `${learnerName() || "Nobody"}: ${tally}`;
}

document.querySelector("footer")?.append(score);
addEventListener("change", () => {
  state.moves += 1;
  setTimeout(update);
});
addEventListener("load", update);
