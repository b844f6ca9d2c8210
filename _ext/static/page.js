// Paper cannot be clicked, so answers and solutions open for printing.
let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint = [...document.querySelectorAll("details.sd-dropdown:not([open])")];
  for (const box of openedForPrint) box.open = true;
});
addEventListener("afterprint", () => {
  for (const box of openedForPrint) box.open = false;
});

// Whatever can scroll sideways must be reachable by keyboard.
for (const box of document.querySelectorAll(
  "article :is(pre, div.math, .output.text_html, .pst-scrollable-table-container)",
)) {
  const observer = new ResizeObserver(() => {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  });
  observer.observe(box);
}

// On a phone the contents are drawers, which would stay over the section just chosen.
for (const side of ["primary", "secondary"]) {
  document.querySelector(`.bd-sidebar-${side}`)?.addEventListener("click", ({ target }) => {
    if (target.closest("a")) document.getElementById(`pst-${side}-sidebar-checkbox`).checked = false;
  });
}

// The theme floats "Back to top" over the text. In the header it covers nothing.
document
  .querySelector(".header-article-items__start")
  ?.append(document.getElementById("pst-back-to-top"));

// The theme gives these a spoken name that is not their text, which defeats voice control.
for (const control of document.querySelectorAll("details.hide > summary, .search-button-field")) {
  control.removeAttribute("aria-label");
}
