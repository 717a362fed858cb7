// A page of formulas, and what must be true of it in any browser.

import assert from "node:assert/strict";

const SUM = "1+2+3+4+5+6+7+8+9+10+11+12+13+14+15";

export const MATH_PAGE = String.raw`# Math

Add $${SUM}$ by hand, or $\sqrt{${SUM}}$.

$$1+2+3+4+5+6+7+8+9=45$$

$$\frac{${SUM}}{2}$$

$$\begin{pmatrix}1&2\\3&4\\5&6\end{pmatrix} \cancel{3}$$

$$\begin{split} x &= \boxed{1} \\ y + z &= 3 \end{split}$$`;

/** It runs in the page, and makes that as narrow as a phone. */
export async function measureMath() {
  const main = document.querySelector("main");
  main.style.width = "360px";
  const fonts = await document.fonts.load("1em 'STIX Two Math Web'");
  const boxOf = (selector) => document.querySelector(selector).getBoundingClientRect();
  const signs = [...document.querySelectorAll("mtd mo")].filter((it) => it.textContent === "=");
  const bracket = [...document.querySelectorAll("mo")].find((it) => it.textContent === "(");
  const fraction = document.querySelector(".wide-math.displayed");
  fraction.scrollLeft = 5000;
  return {
    fonts: fonts.length,
    overflow: main.scrollWidth - main.clientWidth,
    sumHeight: boxOf(".long-math.displayed").height,
    fractionOverflow: boxOf("mfrac").right - fraction.getBoundingClientRect().right,
    bracketShare: bracket.getBoundingClientRect().height / boxOf("mtable").height,
    signGap: signs[0].getBoundingClientRect().left - signs[1].getBoundingClientRect().left,
    stroke: getComputedStyle(document.querySelector(".enclosed")).backgroundImage,
  };
}

export function assertReadable(measured) {
  const { fonts, overflow, sumHeight, fractionOverflow, bracketShare, signGap, stroke } = measured;
  const all = JSON.stringify(measured);
  assert.deepEqual([fonts, overflow], [1, 0]);
  assert.ok(sumHeight < 80 && fractionOverflow < 2 && bracketShare > 0.8, all);
  assert.ok(Math.abs(signGap) < 1 && stroke.includes("gradient"), all);
}
