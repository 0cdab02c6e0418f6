"use strict";

const LETTER = "[\\p{L}\\p{N}]";
const texts = new WeakMap();

function textOf(finding) {
  if (!texts.has(finding)) {
    const error = finding.querySelector(".error")?.textContent ?? "";
    texts.set(finding, `${finding.dataset.words} ${error}`.toLowerCase());
  }
  return texts.get(finding);
}

// Returns the findings that have the whole word or, if none has, those that have it in a longer
// one. Dots and underscores end a word.
function having(word, findings) {
  const start = RegExp(`^${LETTER}`, "u").test(word) ? `(?<!${LETTER})` : "";
  const end = RegExp(`${LETTER}$`, "u").test(word) ? `(?!${LETTER})` : "";
  const pattern = RegExp(start + word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") + end, "u");
  const partly = findings.filter((finding) => textOf(finding).includes(word));
  const wholly = partly.filter((finding) => pattern.test(textOf(finding)));
  return new Set(wholly.length ? wholly : partly);
}

function filter(build) {
  const { words, ...choices } = Object.fromEntries(
    Array.from(build.querySelectorAll("search [name]"), (field) => [field.name, field.value]),
  );
  const findings = [...build.querySelector(".findings").children];
  const found = (words.toLowerCase().match(/\S+/g) ?? []).map((word) => having(word, findings));
  const chosen = Object.entries(choices).filter(([, value]) => value);
  for (const finding of findings) {
    finding.hidden =
      found.some((set) => !set.has(finding)) ||
      chosen.some(([name, value]) => !finding.dataset[name].split(" ").includes(value));
  }
  for (const figure of build.querySelector(".figures").children) {
    figure.setAttribute("aria-pressed", figure.value === choices.group);
  }
  const shown = findings.filter((finding) => !finding.hidden).length;
  build.querySelector("output").value = `${shown} of ${findings.length}`;
  build.querySelector(".empty").hidden = shown > 0;
}

// Sets these filters and clears the others, so that a figure lists as many findings as it counts.
function filterBy(build, values) {
  for (const field of build.querySelectorAll("search [name]")) field.value = values[field.name] ?? "";
  filter(build);
}

// Applies the filter of a figure or a label, and brings the list into view.
function choose(button, name) {
  const build = button.closest(".build");
  const isPressed = button.getAttribute("aria-pressed") === "true";
  filterBy(build, isPressed ? {} : { [name]: button.value });
  const search = build.querySelector("search");
  const { top, bottom } = search.getBoundingClientRect();
  if (top < 0 || bottom + 80 > innerHeight) search.scrollIntoView();
}

function sort(heading) {
  const { sort: key, order: last, first = "ascending" } = heading.dataset;
  const order = { ascending: "descending", descending: "ascending" }[last] ?? first;
  for (const other of heading.parentElement.children) delete other.dataset.order;
  heading.dataset.order = order;
  const compare = key === "title" ? (a, b) => a.localeCompare(b) : (a, b) => a - b;
  const sign = order === "ascending" ? 1 : -1;
  const list = heading.closest(".build").querySelector(".findings");
  const sorted = [...list.children].sort(
    ({ dataset: a }, { dataset: b }) => sign * compare(a[key], b[key]) || a.rank - b.rank,
  );
  list.append(...sorted);
}

// A page that is served over plain HTTP has no navigator.clipboard.
function copyByCommand(text) {
  const supply = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  return copied;
}

async function copy(button) {
  const text = button.parentElement.querySelector("code").textContent;
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  } catch {
    button.textContent = copyByCommand(text) ? "Copied" : "Not copied";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

// Returns the build or the finding that the address names. `id@build` names a finding on an earlier
// build, and falls back to `id`, as that build may have become the latest since.
function addressed() {
  try {
    const name = decodeURIComponent(location.hash.slice(1));
    return document.getElementById(name) ?? document.getElementById(name.split("@")[0]);
  } catch {
    return null; // The address has a stray percent sign.
  }
}

// Shows what the address names. One build shows at a time.
function follow() {
  const target = addressed();
  const builds = [...document.querySelectorAll(".build")];
  const chosen = target?.closest(".build") ?? builds[0];
  const tabs = document.querySelectorAll("nav a");
  builds.forEach((build, index) => {
    build.hidden = build !== chosen;
    tabs[index]?.setAttribute("aria-current", build === chosen);
  });
  if (!target?.matches(".finding")) return scrollTo(0, 0);
  if (target.hidden) filterBy(chosen, {});
  target.open = true;
  target.scrollIntoView();
}

// Keeps the address on the finding that was opened last, or on one that is still open.
function record(finding) {
  if (!finding.open && finding !== addressed()) return;
  const build = finding.closest(".build");
  const named = finding.open ? finding : build.querySelector(".finding[open]:not([hidden])");
  history.replaceState(null, "", `#${encodeURI((named ?? build).id)}`);
  // A reload resets the list's order and filters, so the old scroll position would miss it.
  history.scrollRestoration = named ? "manual" : "auto";
}

addEventListener("click", ({ target }) => {
  if (target.matches("[data-sort]")) sort(target);
  if (target.matches(".copy")) copy(target);
  if (target.matches(".label")) choose(target, "label");
  const figure = target.closest(".figures button:enabled");
  if (figure) choose(figure, "group");
  // A link to the present address causes no hashchange.
  if (target.closest(".timeline a")?.getAttribute("href") === location.hash) follow();
});
addEventListener("toggle", ({ target }) => target.matches(".finding") && record(target), true);
addEventListener("hashchange", follow);
for (const search of document.querySelectorAll("search")) {
  const apply = () => filter(search.closest(".build"));
  search.addEventListener("input", apply);
  addEventListener("pageshow", apply); // By then a reloaded page has its filters back.
}
addEventListener("pageshow", () => addressed()?.matches(".finding[hidden]") && follow());
follow();
