// For another site's page. It fits each frame that embeds a puzzle to the puzzle's height, and
// sends the event "puzzlepress-solved" from the frame when the puzzle is solved.

addEventListener("message", ({ data, source }) => {
  const frames = [...document.querySelectorAll("iframe")];
  const frame = frames.find((each) => each.contentWindow === source);
  if (!frame) return;
  if (data?.puzzlepress === "height") frame.style.height = `${Number(data.height)}px`;
  if (data?.puzzlepress === "solved") {
    frame.dispatchEvent(new CustomEvent("puzzlepress-solved", { bubbles: true, detail: data }));
  }
});

// A frame may have loaded before this script did.
for (const frame of document.querySelectorAll("iframe")) {
  if (frame.src.includes("embed=")) frame.contentWindow?.postMessage({ puzzlepress: "ask" }, "*");
}
