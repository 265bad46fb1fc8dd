// Layout that depends on measured sizes: cues for sideways scrolling, and the question's height.

const SCROLLER_SELECTOR = ".grid, .equation, .entry-grid";
// A wider last column would hide the others if it were pinned.
const MAX_PINNED_FRACTION = 0.4;

function updateScrollCue(scroller) {
  const isOverflowing = scroller.scrollWidth > scroller.clientWidth + 1;
  const lastCell = scroller.querySelector("tr > :last-child");
  scroller.classList.toggle("overflowing", isOverflowing);
  scroller.classList.toggle("pinned", isOverflowing && lastCell?.offsetWidth < MAX_PINNED_FRACTION * scroller.clientWidth);
  if (!isOverflowing || scroller.nextElementSibling?.matches(".scroll-cue")) return;
  const textContent = lastCell ? "Scroll sideways for more columns ↔" : "Scroll sideways for the rest ↔";
  scroller.after(Object.assign(document.createElement("p"), { className: "scroll-cue", textContent }));
}

// Deferred to the next frame, since a cue resizes the observed elements around it.
const observer = new ResizeObserver((entries) => requestAnimationFrame(() => {
  for (const { target } of entries) {
    if (target.matches(SCROLLER_SELECTOR)) updateScrollCue(target);
    else target.style.setProperty("--height", `${target.offsetHeight}px`);
  }
}));

export function observeLayout(root) {
  for (const element of root.querySelectorAll(`${SCROLLER_SELECTOR}, .statement`)) observer.observe(element);
}
